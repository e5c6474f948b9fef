import { EngineError, formatPlace, reasonOf, type Place } from '../../bridge/errors.js';
import { pathIn } from '../dev-server/protocol.js';
import type { ReloadOptions } from './reload.js';
import { importsOf, isLocal, lineOf } from '../script-imports.js';

let imports = 0;

/** `import` does not say where a syntax error is, but the same module in a script element does. */
function placeOfSyntaxError(url: URL): Promise<Place> {
  const script = Object.assign(document.createElement('script'), { type: 'module', src: url.href });
  const done = new AbortController();
  return new Promise<Place>((resolve) => {
    const onError = (event: ErrorEvent): void => {
      event.preventDefault();
      resolve({ file: event.filename, line: event.lineno, column: event.colno });
    };
    addEventListener('error', onError, { signal: done.signal });
    script.onload = script.onerror = () => resolve({});
    document.head.append(script);
  }).finally(() => {
    done.abort();
    script.remove();
  });
}

/** `import` blames the first module for one that is missing at any depth, so this follows the imports itself. */
async function missingImport(first: URL, folder: URL): Promise<EngineError | undefined> {
  const named = new Map<string, { specifier: string; place: Place } | undefined>([[first.href, undefined]]);
  for (const [address, asked] of named) {
    const response = await fetch(address);
    if (response.status === 404 && asked) {
      const advice = /\.\w+$/.test(asked.specifier) ? '' : ' A page needs the extension, such as ".js".';
      const message = `${formatPlace(asked.place)}: There is no file "${asked.specifier}" to import.${advice}`;
      return new EngineError('LOAD_FAILED', message, asked.place);
    }
    const source = await response.text();
    for (const each of await importsOf(source)) {
      const specifier = each.specifier.replace(/\?reload=\d+$/, '');
      if (each.isDynamic || !isLocal(specifier)) continue;
      const { href } = new URL(specifier, address);
      const place = { file: pathIn(folder, address), line: lineOf(each, source) };
      if (!named.has(href)) named.set(href, { specifier, place });
    }
  }
  return undefined;
}

/** Puts in front of an error the place in the game's own code that it came from, if it names none. */
export function located(error: unknown, folder: URL, suspect?: Place): Error {
  if (error instanceof EngineError && error.file !== undefined) return error;
  const frames = (error instanceof Error ? (error.stack ?? '') : '').matchAll(/(\w+:\/\/\S+?):(\d+):(\d+)/g);
  const places = [...frames].map(([, file, line, column]) => ({
    file,
    line: Number(line),
    column: Number(column),
  }));
  const pathOf = ({ file = '' }: Place): string => pathIn(folder, file);
  const found = [suspect ?? {}, ...places].find((place) => /^(?!orrery2d\/|editor\/)./.test(pathOf(place)));
  if (!found) return error instanceof Error ? error : new Error(reasonOf(error));
  const place = { ...found, file: pathOf(found) };
  const code = error instanceof EngineError ? error.code : 'LOAD_FAILED';
  return new EngineError(code, `${formatPlace(place)}: ${reasonOf(error)}`, { ...place, cause: error });
}

/** The options that the game.js in `folder` exports. With `isFresh` it and all that it imports are run anew. */
export async function importGame(folder: URL, isFresh: boolean): Promise<ReloadOptions> {
  // The development server passes the query on to each module's imports.
  const url = new URL(isFresh ? `game.js?reload=${++imports}` : 'game.js', folder);
  let options: unknown;
  try {
    ({ default: options } = (await import(/* @vite-ignore */ url.href)) as { default?: unknown });
  } catch (error) {
    if (typeof document !== 'object') throw located(error, folder);
    const missing = error instanceof TypeError && (await missingImport(url, folder).catch(() => undefined));
    if (missing) throw missing;
    throw located(error, folder, error instanceof SyntaxError ? await placeOfSyntaxError(url) : undefined);
  }
  if (typeof options === 'object' && options !== null) return options;
  throw new EngineError('INVALID_VALUE', "game.js: Its default export must be the game's options.", {
    file: 'game.js',
  });
}
