import assert from 'node:assert/strict';
import { createNetwork } from 'orrery2d/testing';
import { open } from '../games.js';

/** A game for two with a scene, whose `update` and `onMessage` are those of one system. `setup` gets the scene too. */
export function simple({ setup, update, onMessage, ...options } = {}) {
  return {
    players: { min: 2, max: 4 },
    ...options,
    async setup(game) {
      game.input.bind({ right: ['ArrowRight', 'PadLeftStickRight'], fire: ['Space', 'PadA'] });
      const scene = game.createScene('level');
      game.defineComponent('Notes', { fields: { count: 0, list: { type: 'json', default: [] } } });
      const notes = scene.spawn({ components: { Notes: {} } }, { name: 'Notes' }).get('Notes');
      const context = { game, scene, notes, note: (item) => void notes.list.push(item) };
      game.createSystem('rules', {
        components: [
          {
            update: () => update?.(context),
            onMessage: (system, message, data) => onMessage?.(context, message, data),
          },
        ],
      });
      await setup?.(context);
    },
  };
}

/** What a `simple` game's hooks have noted. */
export const notesOf = (game) =>
  JSON.parse(JSON.stringify(game.scenes.get('level').find('Notes').get('Notes').list));

/**
 * Starts a match on a fake network. `options` are the games', or a function from a player's number to those.
 * `agree()` settles it, and asserts that all have one hash and that `onError` has heard nothing.
 */
export async function startMatch(t, options, { count = 2, join, ...conditions } = {}) {
  const network = createNetwork({ delay: 100, ...conditions });
  const errors = [];
  const games = [];
  let made = 0;
  const newGame = (more) => {
    const own = typeof options === 'function' ? options(++made) : options;
    return open(t, { onError: (error) => errors.push(error), ...own, ...more });
  };
  while (games.length < count) games.push(await newGame());
  const sessions = await network.join(games, join);
  const agree = async () => {
    await network.settle();
    assert.deepEqual(
      errors.map(({ message }) => message),
      [],
    );
    const online = games.filter((game) => game.online);
    assert.ok(online.length > 0);
    assert.equal(new Set(online.map((game) => game.hash())).size, 1);
  };
  const add = async (joinOptions, more) => {
    const game = await newGame(more);
    const [session] = await network.join([game], joinOptions);
    games.push(game);
    sessions.push(session);
    return [game, session];
  };
  const tap = async (game, code, seconds = 0.6) => {
    game.input.press(code);
    await network.run(0.05);
    game.input.release(code);
    await network.run(seconds);
  };
  return { network, games, sessions, errors, newGame, agree, add, tap };
}

/** On a poor network the second player fires, and then a third joins. Gives the three games, once they agree. */
export async function fireThenJoin(t, options) {
  const { network, games, agree, add, tap } = await startMatch(t, options, { jitter: 30, loss: 0.1 });
  await network.run(1);
  await tap(games[1], 'Space', 2);
  await add();
  await network.run(1);
  await agree();
  return games;
}
