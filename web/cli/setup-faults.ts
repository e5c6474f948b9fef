import { spawnSync } from 'node:child_process';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { EngineError, formatPlace, reasonOf, type Place } from '../bridge/errors.js';
import { isScript, modulesOf } from './imports.js';
import { Folder } from './server/folder.js';

/** `import` does not say where a syntax error is, but Node's own check of the module does. */
async function placeOfSyntaxError(root: string): Promise<Place | undefined> {
  for (const [path, input] of await modulesOf(new Folder(root))) {
    if (!isScript(path)) continue;
    const { stderr } = spawnSync(process.execPath, ['--input-type=module', '--check'], {
      input,
      encoding: 'utf8',
    });
    const line = /^\[stdin\]:(\d+)/.exec(stderr)?.[1];
    if (line) return { file: join(root, path), line: Number(line) };
  }
  return undefined;
}

function placeInStack({ stack = '' }: Error, root: string): Place | undefined {
  // A frame that a source map has placed names a path, and any other an address.
  for (const [, address = '', line] of stack.matchAll(/[ (]((?:file:\/\/|\/|\w:\\).+?):(\d+):\d+\)?$/gm)) {
    const file = address.startsWith('file:') ? fileURLToPath(address) : address;
    if (file.startsWith(root + sep) && !file.includes('node_modules')) return { file, line: Number(line) };
  }
  return undefined;
}

/** Why a game's set-up failed, after the place in its own code, unless the error names a file itself. */
export async function describeSetupFault(error: unknown, entry: string): Promise<string> {
  const root = dirname(entry);
  if (!(error instanceof Error) || (error instanceof EngineError && error.file !== undefined))
    return reasonOf(error);
  const place =
    placeInStack(error, root) ?? (error instanceof SyntaxError ? await placeOfSyntaxError(root) : undefined);
  return place?.file
    ? `${formatPlace({ ...place, file: relative('.', place.file) })}: ${reasonOf(error)}`
    : reasonOf(error);
}
