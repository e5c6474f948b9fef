import { EngineError, invalid, reasonOf } from '../bridge/errors.js';
import { checkList, checkName } from './support/checks.js';

/** What installing needs of a `Plugin`. */
interface Installable<Game> {
  readonly name: string;
  install(game: Game): void | Promise<void>;
}

/** Gives its name. */
function checkPlugin(given: unknown, index: number): string {
  const place = `plugins[${String(index)}]`;
  if (typeof given === 'function') {
    const message = `${place} must be an object with a name and an install, not a function. Call ${given.name || 'it'}, if it makes the plug-in.`;
    throw new EngineError('INVALID_VALUE', message);
  }
  if (typeof given !== 'object' || given === null || given instanceof Promise)
    throw invalid(place, 'an object with a name and an install', given);
  const plugin = given as Readonly<Record<string, unknown>>;
  const name = checkName(plugin.name, `The name of ${place}`);
  if (typeof plugin.install !== 'function')
    throw invalid(`The install of the plug-in "${name}"`, 'a function', plugin.install);
  if (plugin.editor !== undefined) checkName(plugin.editor, `The editor of the plug-in "${name}"`);
  return name;
}

function checkPlugins(plugins: readonly unknown[]): void {
  const names = new Set<string>();
  for (const name of Array.from(checkList(plugins, 'plugins'), checkPlugin)) {
    if (names.has(name)) throw new EngineError('DUPLICATE_NAME', `plugins has the plug-in "${name}" twice.`);
    names.add(name);
  }
}

/** An error of the engine keeps its code and its place in a file. */
function installFailure(name: string, cause: unknown): EngineError {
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
export async function installPlugins<Game>(
  game: Game,
  plugins: readonly Installable<Game>[] = [],
): Promise<void> {
  checkPlugins(plugins);
  for (const plugin of [...plugins]) {
    try {
      await plugin.install(game);
    } catch (cause) {
      throw installFailure(plugin.name, cause);
    }
  }
}
