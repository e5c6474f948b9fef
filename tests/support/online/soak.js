import assert from 'node:assert/strict';
import { createGame } from 'orrery2d';
import { createNetwork } from 'orrery2d/testing';
import { seeded } from '../history/random-play.js';
import { arena, masher } from './arena.js';

/**
 * Four players play the arena on a bad network, while one or another loses the connection, hides the tab, or leaves
 * and is replaced. Gives the games, all at one confirmed tick, with their sessions and a count of each mishap.
 */
export async function soak({ seed, ticks, direct = true }) {
  const network = createNetwork({ seed, direct, delay: 150, jitter: 40, loss: 0.1 });
  const random = seeded(seed);
  const errors = [];
  let made = 0;
  const newPlayer = async () => {
    const game = await createGame({ ...arena(), onError: (error) => errors.push(error) });
    return { game, mash: masher(game, seed * 1000 + ++made) };
  };
  const players = [];
  const seat = async (newcomers) => {
    const sessions = await network.join(newcomers.map(({ game }) => game));
    players.push(...newcomers.map((each, index) => ({ ...each, session: sessions[index] })));
  };
  const play = (seconds) => network.run(seconds, () => players.forEach(({ mash }) => mash()));
  await seat([await newPlayer(), await newPlayer()]);
  const mishaps = { cuts: 0, hidings: 0, replacements: 0 };
  for (let round = 0; players.length < 4 || players[0].game.tick < ticks; round++) {
    if (players.length < 4) await seat([await newPlayer()]);
    await play(3 + random() * 6);
    const index = Math.floor(random() * players.length);
    const { game, session } = players[index];
    const seconds = 0.5 + random() * 5;
    if (round % 3 === 2) {
      mishaps.replacements++;
      session.leave();
      game.destroy();
      players.splice(index, 1);
    } else if (round % 3 === 1) {
      mishaps.hidings++;
      network.hide(game, seconds);
    } else {
      mishaps.cuts++;
      network.cut(game, seconds);
    }
    await play(seconds + 3);
    assert.deepEqual(
      errors.map(({ message }) => message),
      [],
    );
  }
  await play(6);
  await network.settle();
  return { players, mishaps, errors };
}
