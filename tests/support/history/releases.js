import { open } from '../games.js';

/** A game whose `setup` is `make(game, release)`. `held` is what that gave, and `errors` what was reported. */
export async function release(t, make, number, options = {}) {
  const errors = [];
  let held;
  const setup = async (game) => void (held = await make(game, number));
  const game = await open(t, { setup, onError: (error) => errors.push(error), ...options });
  return { game, held, errors };
}

/** Plays release 1, and restores its save in release 2. */
export async function update(t, make, play = () => {}) {
  const [old, next] = [await release(t, make, 1), await release(t, make, 2)];
  play(old.game, old.held);
  old.game.step(2);
  next.game.step(3);
  await next.game.restore(old.game.save());
  return next;
}
