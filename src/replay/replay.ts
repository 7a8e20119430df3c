import { createHash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { type PastCall, readTranscript, type Transcript } from '../agents/claude/transcripts.ts';
import type { Layer } from '../model/policy.ts';
import { createTally, type Tallied } from './tally.ts';
import { type Ruling, type Setup, startWorkers } from './workers.ts';

export interface ReplayPlan extends Setup<readonly Layer[]> {
  readonly transcripts: readonly Transcript[];
  /** How many to keep for each rule. */
  readonly examples: number;
  /** Milliseconds since 1970. */
  readonly since?: number;
  readonly onProgress?: (share: number, calls: number) => void;
}

interface Skipped {
  /** A resumed or forked session repeats the calls of its parent. */
  duplicateCalls: number;
  malformedCalls: number;
  tornLines: number;
  unknownLines: number;
}

export interface Replay extends Tallied {
  readonly transcripts: number;
  readonly calls: number;
  readonly skipped: Readonly<Skipped>;
}

/** A thread takes seconds to reach full speed, and about 130 MB. */
const BYTES_A_THREAD = 4_000_000;
const MAX_THREADS = 4;

const BATCH_CALLS = 200;
const BATCH_BYTES = 1_000_000;
const MAX_REMEMBERED = 50_000;

/** All that is kept of a call: 48 bits. */
const fingerprint = (...parts: unknown[]): number =>
  createHash('sha256').update(JSON.stringify(parts)).digest().readUIntBE(0, 6);

export async function replay(plan: ReplayPlan): Promise<Replay> {
  const total = plan.transcripts.reduce((sum, { bytes }) => sum + bytes, 0);
  const threads = Math.min(availableParallelism(), MAX_THREADS, 1 + Math.floor(total / BYTES_A_THREAD));
  const workers = startWorkers(threads, plan);
  const tally = createTally(plan.examples);
  const skipped: Skipped = { duplicateCalls: 0, malformedCalls: 0, tornLines: 0, unknownLines: 0 };
  // Agents repeat themselves, and most calls match no rule.
  const silent = new Set<number>();

  /** Starts the judging. The result adds the rulings to the tally, so that they go in in the transcripts' order. */
  function send({ calls, bytesRead }: Batch): () => Promise<void> {
    const keyed = calls.map((past) => ({ past, key: keyOf(past) }));
    const fresh = keyed.filter(({ key }) => !silent.has(key));
    const judging = workers.judge(fresh.map(({ past }) => past));
    // A thread may fail before its batch's turn comes.
    judging.catch(() => {});
    return async () => {
      const rulings = await judging;
      if (silent.size >= MAX_REMEMBERED) silent.clear();
      tally.addSilent(calls.length - fresh.length);
      for (const [at, { past, key }] of fresh.entries()) {
        const ruling = rulings[at] as Ruling;
        if (ruling === 'malformed') skipped.malformedCalls++;
        else if (ruling !== 'silent') tally.add(past, ruling);
        else {
          tally.addSilent(1);
          silent.add(key);
        }
      }
      plan.onProgress?.(Math.min(1, bytesRead / total), tally.calls());
    };
  }

  try {
    const underWay: (() => Promise<void>)[] = [];
    for await (const batch of batchesOf(plan, skipped)) {
      if (underWay.push(send(batch)) > 4 * threads) await underWay.shift()?.();
    }
    for (const finish of underWay) await finish();
  } finally {
    await workers.stop();
  }
  return { transcripts: plan.transcripts.length, calls: tally.calls(), skipped, ...tally.result() };
}

const keyOf = ({ call, branch, project }: PastCall): number =>
  fingerprint({ ...call, id: undefined, session: undefined }, branch, project);

interface Batch {
  readonly calls: readonly PastCall[];
  readonly bytesRead: number;
}

/** The calls to judge, each once. It counts what it leaves out in `skipped`. */
async function* batchesOf({ transcripts, since }: ReplayPlan, skipped: Skipped): AsyncGenerator<Batch> {
  const seen = new Set<number>();
  let calls: PastCall[] = [];
  let bytesRead = 0;
  let bytesSent = 0;
  for (const transcript of transcripts) {
    for await (const line of readTranscript(transcript, (bytes) => (bytesRead += bytes))) {
      if (typeof line === 'string') skipped[`${line}Lines`]++;
      for (const past of typeof line === 'string' ? [] : line) {
        const { id, tool, input } = past.call;
        if (since !== undefined && Date.parse(past.time ?? '') < since) continue;
        const key = fingerprint(id, tool, input);
        if (id !== undefined && seen.has(key)) skipped.duplicateCalls++;
        else calls.push(past);
        seen.add(key);
      }
      if (calls.length < BATCH_CALLS && bytesRead - bytesSent < BATCH_BYTES) continue;
      yield { calls, bytesRead };
      calls = [];
      bytesSent = bytesRead;
    }
  }
  yield { calls, bytesRead };
}
