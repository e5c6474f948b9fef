// Recordings may hold four changes that are now calls of built-in components' methods.

import type { Entry } from './entry.js';

function fromEmitterOrder([, owner, order, amount, x, y]: Entry): Entry {
  const calls: readonly Entry[] = [
    ['start'],
    ['advance', amount],
    ['burst', amount, false, 0, 0],
    ['burst', amount, true, x, y],
    ['clear'],
  ];
  const [method, ...values] = calls[order as number] ?? ['order'];
  return [`Emitter.${method}`, owner, 'orrery.Emitter', ...values];
}

/** The earliest pushes lack their last value, which says whether they were forces. */
const fromPush = (entry: Entry): Entry => (entry[8] === undefined ? [...entry, false] : entry);

/** Any other entry comes back as it is. */
export function asMethodCall(entry: Entry): Entry {
  switch (entry[0]) {
    case 'emitter.order':
      return fromEmitterOrder(entry);
    case 'physics.push':
      return fromPush(entry);
    case 'tiles.set':
      return ['TileMap.setTile', ...entry.slice(1), ''];
    case 'animation.play':
      return ['Animation.play', ...entry.slice(1)];
    default:
      return entry;
  }
}
