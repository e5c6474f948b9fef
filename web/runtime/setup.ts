import { type Game, runtimeOf } from './objects/game.js';
import { installPlugins } from './plugins.js';

/** Adds a feature to a game, through the option `plugins`: see docs/plugins.md. */
export interface Plugin {
  /** Errors call it this. No two in a game may have the same. */
  readonly name: string;
  /** Runs before the game's `setup`, each time that does. */
  install(game: Game): void | Promise<void>;
  /** A module that only the editor runs, named as game.js would import it, such as `'my-plugin/editor'`. */
  readonly editor?: string;
}

/** The options that fill a game. */
export interface SetupOptions {
  readonly plugins?: readonly Plugin[];
  readonly setup?: (game: Game) => void | Promise<void>;
}

/** Installs the plug-ins, runs the author's `setup`, and waits for the assets that they named. */
export async function runSetup(game: Game, { plugins, setup }: SetupOptions): Promise<void> {
  const { core, resources, stateHooks, ui } = runtimeOf(game);
  ui?.beforeSetUp();
  try {
    if (plugins !== undefined) await installPlugins(game, plugins);
    await setup?.(game);
    ui?.afterSetUp();
    stateHooks.open();
  } catch (error) {
    resources.background.cancelWaiting();
    throw error;
  }
  await resources.finishSetup();
  core.finishSetup();
}
