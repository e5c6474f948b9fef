import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { importsOf, isLocal } from '../tooling/script-imports.js';
import { shippedEntries } from './package.js';
import type { Folder } from './server/folder.js';
import { readScript } from './server/typescript.js';

export const isScript = (path: string): boolean => /\.m?js$/i.test(path);
export const isRemote = (specifier: string): boolean => /^(https?:|data:|\/\/)/.test(specifier);

/** Whether a file imports the editor's API, so that nothing but the editor can run it. */
export async function isEditorScript(file: string): Promise<boolean> {
  const imports = isScript(file) ? await importsOf(await readFile(file, 'utf8')) : [];
  return imports.some(({ specifier, isDynamic }) => specifier === 'orrery2d/editor' && !isDynamic);
}

/** The path in the game's folder that a local specifier in `script` names. */
export function pathNamedBy(specifier: string, script: string): string {
  const path = specifier.replace(/[?#].*/, '');
  return path.startsWith('/') ? path.slice(1) : posix.join(script, '..', path);
}

/** The reverse: how `script` imports the file at `path`. */
export const specifierFor = (path: string, script: string): string =>
  posix.relative(posix.join('/', script, '..'), `/${path}`).replace(/^(?!\.\.\/)/, './');

/** The text of game.js and of all that it imports at any depth, by path. It is empty for what is no script. */
export async function modulesOf(folder: Folder): Promise<Map<string, string>> {
  const modules = new Map<string, string>();
  const named = new Set(['game.js']);
  for (const name of named) {
    const { path = name, source = '' } = (await readScript(folder, name).catch(() => undefined)) ?? {};
    modules.set(path, source);
    for (const { specifier } of await importsOf(source))
      if (isLocal(specifier)) named.add(pathNamedBy(specifier, path));
  }
  return modules;
}

/** A page runs each address once. A query on a module must reach those that it imports, for them to run again too. */
export async function passQueryOn(source: string, query: string): Promise<string> {
  const imports = (await importsOf(source)).filter(
    ({ specifier }) => isLocal(specifier) && !/[?#]/.test(specifier),
  );
  return imports.reduceRight((text, { end }) => `${text.slice(0, end)}?${query}${text.slice(end)}`, source);
}

/** Has the script at `path` in a built game import the engine by a relative path, which needs no import map. */
export async function pointAtEngine(source: string, path: string): Promise<string> {
  return (await importsOf(source)).reduceRight((text, { specifier, end }) => {
    const target = shippedEntries.get(specifier);
    if (target === undefined) return text;
    return text.slice(0, end - specifier.length) + specifierFor(target, path) + text.slice(end);
  }, source);
}
