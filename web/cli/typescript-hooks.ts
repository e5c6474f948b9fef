// Node's module hooks, in a bundle of their own. They let a command import a game.ts as `orrery2d dev` serves it.

import type { InitializeHook, LoadHook, ResolveHook } from 'node:module';
import { join, relative, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Folder } from './server/folder.js';
import { findScript, readScript } from './server/typescript.js';

const folders: Folder[] = [];

function placeOf(url: string): [Folder, path: string] | undefined {
  const file = url.startsWith('file:') ? fileURLToPath(url) : '';
  const folder = folders.find(({ root }) => file.startsWith(root + sep));
  return folder && [folder, relative(folder.root, file).replaceAll(sep, '/')];
}

export const initialize: InitializeHook<string> = (root) => void folders.push(new Folder(root));

export const resolve: ResolveHook = async (specifier, context, next) => {
  const place = specifier.startsWith('.') ? placeOf(new URL(specifier, context.parentURL).href) : undefined;
  const path = place && (await findScript(...place));
  // Under its own name, Node would want the import to say that it is JSON.
  if (path?.endsWith('.json')) return { url: new URL(specifier, context.parentURL).href, shortCircuit: true };
  return next(place && path ? pathToFileURL(join(place[0].root, path)).href : specifier, context);
};

export const load: LoadHook = async (url, context, next) => {
  const place = /\.(ts|json\.js)$/.test(url) ? placeOf(url) : undefined;
  const script = place && (await readScript(...place));
  return script ? { format: 'module', source: script.source, shortCircuit: true } : next(url, context);
};
