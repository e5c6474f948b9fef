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

/** It was either straight or a turn, and a force was already an impulse. */
function fromPush([, owner, x, y, turn, hasPoint, atX, atY]: Entry): Entry {
  return turn === 0
    ? ['Body.applyImpulse', owner, x, y, hasPoint, atX, atY]
    : ['Body.applyAngularImpulse', owner, turn];
}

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
