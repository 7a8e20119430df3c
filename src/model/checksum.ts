/** Shows damage, not forgery. `node:crypto` and `node:zlib` take longer to load than a call takes to judge. */
export function checksum(text: string): number {
  const words = new Int32Array((Buffer.byteLength(text) + 3) >> 2);
  Buffer.from(words.buffer).write(text);
  let sum = words.length;
  for (let at = 0; at < words.length; at++) sum = Math.imul(sum ^ (words[at] as number), 16777619);
  return sum >>> 0;
}
