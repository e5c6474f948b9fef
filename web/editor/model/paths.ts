// A project's paths start at its folder, and a game's at its `assets`, which need not be the same place.

import { urlIn } from '../../tooling/dev-server/protocol.js';
import { project } from './state.js';
import type { Stage } from './stage.js';

export const nameOfFile = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
export const stemOf = (path: string): string => nameOfFile(path).replace(/(?<=.)\.[^.]*$/, '');
export const within = (folder: string, path: string): string => (folder ? `${folder}/${path}` : path);

export const urlOfFile = (path: string): URL => urlIn(project().base, path);

function between(folder: URL, file: URL): string {
  const [from, to] = [folder.pathname.split('/').slice(0, -1), file.pathname.split('/')];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).map(() => '..'), ...to.slice(shared).map(decodeURIComponent)].join('/');
}

export function toAssetPath({ tree }: Pick<Stage, 'tree'>, path: string): string {
  return between(tree.runtime.resources.platform.base, urlOfFile(path));
}

export function toProjectPath({ tree }: Pick<Stage, 'tree'>, address: string | URL): string {
  const { resources } = tree.runtime;
  return between(project().base, resources.files.urlOf(resources.pathOf(address)));
}
