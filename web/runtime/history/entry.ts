/** A change from outside the hooks: its name and its arguments. The host's own begin with "@". */
export type Entry = readonly [kind: string, ...values: unknown[]];

/** Whether it waits for the next tick as the player's input, rather than changing the game at once. */
export const isInput = (entry: Entry | undefined): boolean =>
  entry?.[0] === 'input' || entry?.[0] === 'ui.use';

/** Entries that stand for the end of something awaited. */
export const awaitedKinds = new Set([
  '@file',
  '@asset',
  '@scene',
  '@definitions',
  '@restore',
  '@answer',
  '@failure',
]);
