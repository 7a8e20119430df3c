import { declaredWorld, type WorldDeclaration } from '../../src/machine/declared-world.ts';
import { packageParser } from '../../src/machine/package-files.ts';
import { createBudget } from '../../src/model/limits.ts';
import { resolvePath } from '../../src/model/path.ts';
import type { Step, Stream } from '../../src/model/step.ts';
import { ANY, isKnown } from '../../src/model/text.ts';
import { readBash } from '../../src/shell/bash/read.ts';
import type { Host, Invocation, Script } from '../../src/shell/host.ts';

interface Reading {
  invocations: Invocation[];
  unreadable: string[];
  output: Stream;
}

export interface Setting {
  world?: WorldDeclaration;
  script?: Partial<Script>;
  /** What a program prints, by its name. Any other prints unknown text. */
  prints?: (program: string) => string | undefined;
  /** The matches of each glob that can be expanded. */
  globs?: Record<string, string[]>;
  parser?: ReturnType<typeof packageParser>;
}

const defaultParser = packageParser({ lifetime: 'long' });

/** Reads a script with a host that knows no program but `cat`, so that tests see the reader's work alone. */
export function readWithBareHost(text: string, setting: Setting = {}): Promise<Reading> {
  const world = declaredWorld(setting.world);
  return (setting.parser ?? defaultParser).using((parse) => {
    const invocations: Invocation[] = [];
    const unreadable: string[] = [];
    const fileText = (cwd: string, path: string) => world.read(resolvePath(world.style, cwd, path), 100_000);
    const host: Host = {
      world,
      parse,
      budget: createBudget(200_000, 'takes too much work'),
      run(invocation) {
        invocations.push(invocation);
        const { words, stdin, output, redirects, cwd } = invocation;
        const program = words[0]?.text;
        if (!isKnown(program ?? '')) unreadable.push('the program is unknown');
        const from = [...(stdin?.from ?? []), ...words.flatMap((word) => word.from ?? [])];
        const step = { text: invocation.text, from } as unknown as Step;
        const file = redirects.find((redirect) => redirect.kind === 'read');
        const copies = words.length === 0 || (program === 'cat' && words.length === 1);
        const copied = copies ? (file ? fileText(cwd, file.target.text) : stdin?.text) : undefined;
        return { text: output?.text ?? copied ?? setting.prints?.(program ?? '') ?? ANY, from: [step] };
      },
      evaluate(invocation, code, read) {
        invocations.push(invocation);
        const piped =
          'file' in code && (code.file.text === '/dev/stdin' ? invocation.stdin : invocation.pipes?.[code.file.text]);
        const found = 'text' in code ? code.text.text : piped ? piped.text : fileText(invocation.cwd, code.file.text);
        if (found === undefined || !isKnown(found)) unreadable.push('the code is unknown');
        if (found !== undefined && found !== ANY) read(found);
      },
      knows: () => false,
      fork: () => () => {},
      describe: () => {
        throw new Error('The Bash reader asks nothing about programs');
      },
      unreadable: (why) => void unreadable.push(why),
      kind: (path) => world.kind(path),
      expand: (glob) => setting.globs?.[glob],
    };
    const script = { text, top: true, cwd: world.project, vars: {}, args: [], ...setting.script };
    return { invocations, unreadable, output: readBash(script, host) };
  });
}

const BUILTINS = new Set(
  `: . [ alias break builtin cd command continue declare echo eval exec exit export false getopts hash let local mapfile popd printf
  pushd pwd read readarray readonly return set shift shopt source test trap true typeset unalias unset wait`.split(
    /\s+/,
  ),
);

/** The invocations of programs, without builtins and bare redirects. */
export const programsIn = ({ invocations }: Reading) =>
  invocations.filter(({ words }) => words[0] !== undefined && !BUILTINS.has(words[0].text));
