const PRIME = 4294967291n;

/** In bytes. Bun's integers end at 128 KB. */
const PART = 16_384;

/**
 * Shows damage, not forgery. `node:crypto` and `node:zlib` take longer to load than a call takes to judge, and so does a
 * loop that has not been optimised yet. One long division is native code.
 */
export function checksum(text: string): number {
  const bytes = Buffer.from(text);
  let sum = 1n;
  for (let at = 0; at < bytes.length; at += PART)
    sum = BigInt(`0x${sum.toString(16)}${bytes.toString('hex', at, at + PART)}`) % PRIME;
  return Number(sum);
}
