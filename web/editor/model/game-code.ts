import { importGame as importOptions, located } from '../../dev/orrery-dev.js';
import type { GameOptions } from '../../index.js';
import { isLocal, pluginEditorPath } from '../../tooling/script-imports.js';
import { project } from './state.js';

/** The game's own inspectors and panels. */
export const extensionsFile = 'editor.js';

let imports = 0;

/** Runs the game's modules anew, so that each game has up-to-date code and variables that no other has touched. */
export const importGame = (): Promise<GameOptions> => importOptions(project().base, true);

/** Runs a module of inspectors and panels anew. It is named as game.js would import it. */
export function importExtensions(specifier: string): Promise<unknown> {
  const url = new URL(isLocal(specifier) ? specifier : pluginEditorPath(specifier), project().base);
  return import(/* @vite-ignore */ `${url.href}?run=${++imports}`);
}

/** Adds to an error the file and line of the game's code that it came from. */
export const withPlace = (error: unknown): Error => located(error, project().base);
