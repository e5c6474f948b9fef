import { EngineError, invalid, reasonOf } from '../bridge/errors.js';
import { checkList, checkName } from './support/checks.js';
import type { Game } from './objects/game.js';

/** Adds a feature to a game, through the option `plugins`: see docs/plugins.md. */
export interface Plugin {
  /** Errors call it this. No two in a game may have the same. */
  readonly name: string;
  /** Runs before the game's `setup`, each time that does. */
  install(game: Game): void | Promise<void>;
  /** A module that only the editor runs, named as game.js would import it, such as `'my-plugin/editor'`. */
  readonly editor?: string;
}

function checkPlugin(given: unknown, index: number): Plugin {
  const place = `plugins[${String(index)}]`;
  if (typeof given === 'function') {
    const message = `${place} must be an object with a name and an install, not a function. Call ${given.name || 'it'}, if it makes the plug-in.`;
    throw new EngineError('INVALID_VALUE', message);
  }
  if (typeof given !== 'object' || given === null || given instanceof Promise)
    throw invalid(place, 'an object with a name and an install', given);
  const plugin = given as Partial<Record<keyof Plugin, unknown>>;
  const name = checkName(plugin.name, `The name of ${place}`);
  if (typeof plugin.install !== 'function')
    throw invalid(`The install of the plug-in "${name}"`, 'a function', plugin.install);
  if (plugin.editor !== undefined) checkName(plugin.editor, `The editor of the plug-in "${name}"`);
  return given as Plugin;
}

function checkPlugins(given: readonly Plugin[]): Plugin[] {
  const plugins = Array.from(checkList(given, 'plugins'), checkPlugin);
  const names = new Set<string>();
  for (const { name } of plugins) {
    if (names.has(name)) throw new EngineError('DUPLICATE_NAME', `plugins has the plug-in "${name}" twice.`);
    names.add(name);
  }
  return plugins;
}

/** An error of the engine keeps its code and its place in a file. */
function installFailure({ name }: Plugin, cause: unknown): EngineError {
  const {
    code = 'HOOK_FAILED',
    file,
    line,
    column,
  } = cause instanceof EngineError ? cause : ({} as Partial<EngineError>);
  const message = `The plug-in "${name}" failed to install: ${reasonOf(cause)}`;
  const error = new EngineError(code, message, { cause, file, line, column });
  // The commands and the editor find the line at fault in the stack.
  if (cause instanceof Error && cause.stack) error.stack = `${String(error)}\nCaused by: ${cause.stack}`;
  return error;
}

/** Checks them all, and then installs each in turn. */
export async function installPlugins(game: Game, plugins: readonly Plugin[] = []): Promise<void> {
  for (const plugin of checkPlugins(plugins)) {
    try {
      await plugin.install(game);
    } catch (cause) {
      throw installFailure(plugin, cause);
    }
  }
}
