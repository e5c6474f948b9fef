// Runs in Node and in pages, so it imports nothing.

/** Mulberry32. */
export function seeded(seed) {
  return () => {
    let bits = Math.imul((seed += 0x6d2b79f5) ^ (seed >>> 15), 1 | seed);
    bits = (bits + Math.imul(bits ^ (bits >>> 7), 61 | bits)) ^ bits;
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Works every bound key and button, and the pointer, at random. `afterTick` may be async. */
export async function playAtRandom(game, ticks, seed, afterTick) {
  const random = seeded(seed);
  const bound = Object.values(game.input.bindings()).flat();
  const codes = [...new Set([...bound, 'MouseLeft'])].filter((code) => !code.includes('+'));
  for (let tick = 0; tick < ticks; tick++) {
    // What pauses or quits is rare, so that most ticks are of play.
    const code = codes[Math.floor(random() * codes.length)];
    const chance = /Escape|KeyP|KeyQ|KeyR|Start|Select/.test(code) ? 0.01 : 0.3;
    if (random() < chance) game.input[random() < 0.5 ? 'press' : 'release'](code);
    if (random() < 0.1) game.input.movePointer(random() * game.size.x, random() * game.size.y);
    game.step();
    await afterTick?.();
  }
}
