// Scenes that do the same work in a large game and in a much smaller one.

/** For each, its title and the size of the large game. */
export const growthTasks = {
  timers: ['Starting, finding and cancelling 10,000 named timers on one owner', 10_000],
  send: ['2,000 messages to a scene with one listener among 100,000 entities', 100_000],
  find: ['10,000 searches by name with 100,000 namesakes in another scene', 100_000],
  walled: ['40 paths to a walled-in goal on a map of a million cells', 1_000_000],
  recording: ['100 recorded ticks of 100 moving entities among 100,000 still ones', 100_000],
  list: ['60 drawn frames of scrolling a list of 10,000 rows', 10_000],
  idle: ['60 drawn frames of an unchanged interface with 10,000 rows', 10_000],
} as const;

export type GrowthTask = keyof typeof growthTasks;

export const smaller = 'Orrery at a tenth the size';

/** A list of a hundredth the size. */
export const shortList = 'Orrery with 100 rows';

const rivalOf = (task: string): typeof smaller | typeof shortList =>
  task === 'list' || task === 'idle' ? shortList : smaller;

export const growthScenes = Object.fromEntries(
  Object.entries(growthTasks).map(([task, [title, count]]) => [
    task,
    {
      kind: 'growth',
      task: task as GrowthTask,
      title,
      count,
      size: [800, 600],
      side: 16,
      turned: false,
      frames: 5,
      contenders: ['Orrery', rivalOf(task)],
      targets: [{ within: rivalOf(task) === shortList ? 1.5 : 2, of: [rivalOf(task)] }],
    } as const,
  ]),
);
