/** NumPy's PCG64 and its way of seeding, so that a seed gives the same numbers as in Python. */

/** Returns the next 64 random bits. */
export type Stream = () => bigint;

/** What a seed's numbers are for. Each purpose has a stream of its own. */
export const Purpose = { LAYOUT: 0, FIRST_CLICK: 1, NEXT_SEED: 2 } as const;

const MULTIPLIER = 0x2360ed051fc65da44385df649fccf645n;

const fold = (word: number) => (word ^ (word >>> 16)) >>> 0;

/** Returns a hash of 32-bit words, whose key moves on at each call. */
function hasher(key: number, factor: number): (word: number) => number {
  return (word) => {
    const keyed = word ^ key;
    key = Math.imul(key, factor);
    return fold(Math.imul(keyed, key));
  };
}

/** Spreads a seed and a purpose over four 64-bit words, as `SeedSequence` does. */
function spread(seed: number, purpose: number): [bigint, bigint, bigint, bigint] {
  const [hashIn, hashOut] = [hasher(0x43b0d7e5, 0x931e8875), hasher(0x8b51f9dd, 0x58f38ded)];
  const mix = (into: number, word: number) =>
    fold(Math.imul(0xca01f9dd, into) - Math.imul(0x4973f715, hashIn(word)));
  let pool = [seed % 2 ** 32, Math.floor(seed / 2 ** 32), 0, 0].map(hashIn);
  for (const from of [0, 1, 2, 3]) {
    const source = pool[from] ?? 0;
    pool = pool.map((word, to) => (to === from ? word : mix(word, source)));
  }
  pool = pool.map((word) => mix(word, purpose));
  const halves = [...pool, ...pool].map(hashOut).map(BigInt);
  const word = (at: number) => (halves[at] ?? 0n) | ((halves[at + 1] ?? 0n) << 32n);
  return [word(0), word(2), word(4), word(6)];
}

export function streamOf(seed: number, purpose: number): Stream {
  const [a, b, c, d] = spread(seed, purpose);
  const increment = (((c << 64n) | d) << 1n) | 1n;
  const advanced = (state: bigint) => BigInt.asUintN(128, state * MULTIPLIER + increment);
  let state = advanced(increment + ((a << 64n) | b));
  return () => {
    state = advanced(state);
    const [word, turn] = [BigInt.asUintN(64, (state >> 64n) ^ state), state >> 122n];
    return BigInt.asUintN(64, (word >> turn) | (word << (64n - turn)));
  };
}
