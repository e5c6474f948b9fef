import assert from 'node:assert/strict';
import { createGame, EngineError } from 'orrery2d';
import { png } from './assets/sheets.js';

/** A game that is destroyed when the test ends. */
export async function open(t, options) {
  const game = await createGame(options);
  t.after(() => game.destroy());
  return game;
}

/** A headless game with one scene. */
export async function newGame(t, options) {
  const game = await open(t, options);
  return { game, scene: game.createScene('level') };
}

/** For assert.throws and assert.rejects: an EngineError with this code, message and place. */
export function engineError(code, message = /./, place = {}) {
  return (error) => {
    assert.ok(error instanceof EngineError, `expected an EngineError, got ${error?.stack}`);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    for (const [key, value] of Object.entries(place))
      assert.equal(error[key], value, `${key} of: ${error.message}`);
    return true;
  };
}

export function assertNear(actual, expected, tolerance = 1e-9) {
  const [got, wanted] = [actual, expected].map((value) => (typeof value === 'number' ? [value] : [...value]));
  const isNear = wanted.every((value, index) => Math.abs(got[index] - value) <= tolerance);
  assert.ok(isNear, `expected ${wanted} ± ${tolerance}, got ${got}`);
}

export const namesOf = (nodes) => nodes.map((node) => node.name);

/** Gives the game a Tiled map whose tileset is a blank tiles.png, and loads it. */
export async function supplyMap(game, path, text) {
  game.assets.supply('tiles.png', png(32, 16));
  game.assets.supply(path, text);
  await game.assets.load(path);
}
