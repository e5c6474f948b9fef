import { definePanel, h, React, useGame } from 'orrery2d/editor';

const achievementsIn = (game) => game?.systems.get('achievements')?.get('Achievements');

function eachFrame(notify) {
  let request = requestAnimationFrame(function again() {
    request = requestAnimationFrame(again);
    notify();
  });
  return () => cancelAnimationFrame(request);
}

/** React compares the text, so the panel renders again only when something has changed. */
function useProgress(game) {
  const read = () =>
    JSON.stringify({ rows: achievementsIn(game)?.progress() ?? [], isPlaying: game?.tick > 0 });
  return JSON.parse(React.useSyncExternalStore(eachFrame, read));
}

function Row({ game, isPlaying, title, stat, goal, total, unlockedAt }) {
  const isUnlocked = unlockedAt !== null;
  const complete = () => achievementsIn(game).add(stat, goal - total);
  const style = { display: 'grid', gridTemplateColumns: '1fr auto', gap: '4px 8px', marginBottom: 12 };
  const accentColor = isUnlocked ? 'mediumseagreen' : 'cornflowerblue';
  return h(
    'div',
    { role: 'group', 'aria-label': title, style },
    h('strong', null, title),
    h('span', null, isUnlocked ? `Unlocked at tick ${unlockedAt}` : `${Math.floor(total)} / ${goal} ${stat}`),
    h('progress', { max: goal, value: isUnlocked ? goal : total, style: { width: '100%', accentColor } }),
    h('button', { disabled: !isPlaying || isUnlocked || total >= goal, onClick: complete }, 'Complete'),
  );
}

definePanel('Achievements', () => {
  const game = useGame();
  const { rows, isPlaying } = useProgress(game);
  if (rows.length === 0) return h('p', null, 'This game has no achievements.');
  return rows.map((row) => h(Row, { key: row.id, game, isPlaying, ...row }));
});
