// A match whose players can be compared without stopping it. It runs in Node and in pages.

import { arena, masher } from './arena.js';

/** The arena for `count` players. Each time that all have fired five more shots, a hook notes where every body is. */
export const judgedArena = (count) =>
  arena({
    players: { min: count, max: 4 },
    more(game, scene) {
      game.defineComponent('Judge', {
        fields: { verdicts: { type: 'json', default: [] } },
        update() {
          const shots = scene.query('Pilot').map((ball) => ball.get('Pilot').presses);
          if (shots.length < count || Math.min(...shots) < 5 * (this.verdicts.length + 1)) return;
          const places = scene.query('Body').map(({ position }) => `${position.x} ${position.y}`);
          this.verdicts.push({ tick: game.tick, shots, places });
        },
      });
      scene.spawn({ components: { Judge: {} } }, { name: 'Judge' });
    },
  });

export const verdictsOf = (game) =>
  JSON.parse(JSON.stringify(game.scene.find('Judge').get('Judge').verdicts));

/** As `masher`, and it fires all the time. */
export function shooter(game, seed) {
  const mash = masher(game, seed);
  let frame = 0;
  return () => {
    mash();
    if (++frame % 4 === 0) game.input[frame % 8 === 0 ? 'release' : 'press']('Space');
  };
}

export async function until(isDone, what = String(isDone)) {
  for (const deadline = Date.now() + 90_000; !(await isDone());) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

/** Whether that verdict is final. Players compare their hashes every 30 ticks, so it allows for that too. */
export const hasVerdict = (game, session, index) =>
  session.confirmedTick > verdictsOf(game)[index]?.tick + 35;

export async function verdictOf(game, session, index) {
  await until(() => hasVerdict(game, session, index), `verdict ${index} of player ${session.player}`);
  return { ...verdictsOf(game)[index], desyncs: session.stats.desyncs };
}

/** Plays in real time. Gives the function that stops the keys. */
export function play(game, session) {
  game.start();
  return clearInterval.bind(undefined, setInterval(shooter(game, session.player), 16));
}
