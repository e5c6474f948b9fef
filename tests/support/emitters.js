import { newGame } from './games.js';

export async function withEmitter(t, values, place, options) {
  const { game, scene } = await newGame(t, options);
  const entity = scene.spawn({ components: { Emitter: values } }, place);
  return { game, scene, entity, emitter: entity.get('Emitter') };
}

/** Particles that are born now, and never age away. */
export async function withBurst(t, count, initializers, actions = [], place = undefined, values = {}) {
  const all = { counter: null, initializers: { lifetime: 'forever', ...initializers }, actions, ...values };
  const made = await withEmitter(t, all, place);
  made.emitter.burst(count);
  return { ...made, first: () => made.emitter.particles()[0] };
}

export const pair = ({ x, y }) => [x, y];
export const immortal = { lifetime: 'forever' };

export function countsAfter(game, emitter, steps) {
  return steps.map((ticks) => (game.step(ticks), emitter.count()));
}
