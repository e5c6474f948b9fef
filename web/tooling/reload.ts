import { historyOf, runSetup, runtimeOf, type Game } from '../runtime/game.js';
import { restore, restoreSave } from '../runtime/history/restoring.js';
import { readSave, type Save } from '../runtime/history/save-format.js';

export interface ReloadOptions {
  readonly setup?: (game: Game) => void | Promise<void>;
}

/**
 * Runs a game's set-up again in place, reading every file afresh, and puts its state back by field names. It starts a
 * new recording. On a failure it throws, and the game is as it was.
 *
 * `adapt` may change the state on its way back. The game is then just as the new set-up left it.
 */
export async function reload(
  game: Game,
  options: ReloadOptions,
  adapt?: (save: Save) => void | Promise<void>,
): Promise<void> {
  const runtime = runtimeOf(game);
  const history = historyOf(game);
  await history.alone(async () => {
    const save = readSave(game.save());
    await history.restart(
      runtime.seed,
      () => runSetup(game, options.setup),
      async () => {
        await adapt?.(save);
        await restoreSave(runtime, save, (change) => {
          change();
          runtime.journal.noteRestored();
        });
      },
    );
  });
}

/** Starts a recording that holds what `prepare` defines and loads, which a replay's set-up alone would lack. */
export async function recordAfresh(game: Game, prepare: (save: Save) => Promise<void>): Promise<void> {
  const runtime = runtimeOf(game);
  const history = historyOf(game);
  await history.alone(async () => {
    const text = game.save();
    await history.restart(runtime.seed);
    try {
      await prepare(readSave(text));
    } finally {
      await restore(runtime, text);
    }
  });
}
