// Lists a game's Tiled projects. Node looks on disk, and a page is told by `dev` or `build`.

import { invalid } from '../bridge/errors.js';
import { isTiledProject, projectsMetaName } from '../modules/maps/tiled-projects.js';
import type { TiledProjects } from '../runtime/platform.js';
import { importInNode, isNode } from './files.js';

interface Listing {
  readonly projects: URL[];
  readonly folders: URL[];
  /** It holds a game.js or a game.ts. */
  readonly isGame: boolean;
}

/** Like `dev` and `build`, it passes over what is hidden or in node_modules. */
async function list(folder: URL): Promise<Listing> {
  const { readdir } = await importInNode<typeof import('node:fs/promises')>('node:fs/promises');
  const all = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const entries = all.filter(({ name }) => !/^(\.|node_modules$)/.test(name));
  const urlOf = (name: string, end = ''): URL => new URL(encodeURIComponent(name) + end, folder);
  return {
    projects: entries
      .filter((each) => !each.isDirectory() && isTiledProject(each.name))
      .map(({ name }) => urlOf(name)),
    folders: entries.filter((each) => each.isDirectory()).map(({ name }) => urlOf(name, '/')),
    isGame: entries.some(({ name }) => /^game\.[jt]s$/.test(name)),
  };
}

async function projectsWithin({ projects, folders }: Listing): Promise<URL[]> {
  const below = await Promise.all(folders.map(async (folder) => projectsWithin(await list(folder))));
  return [...projects, ...below.flat()];
}

/** The nearest projects in a folder or above it. The search ends at a game's folder, and then gives all that it holds. */
export async function projectsOnDisk(folder: URL, looksWithin = true): Promise<URL[]> {
  const listing = await list(folder);
  if (listing.projects.length > 0) return listing.projects;
  if (listing.isGame) return looksWithin ? projectsWithin(listing) : [];
  return folder.pathname === new URL('..', folder).pathname
    ? []
    : projectsOnDisk(new URL('..', folder), looksWithin);
}

function projectsOfPage(): URL[] | undefined {
  if (typeof document !== 'object') return undefined;
  const meta = document.querySelector<HTMLMetaElement>(`meta[name="${projectsMetaName}"]`);
  return meta
    ? (JSON.parse(meta.content) as string[]).map((path) => new URL(path, location.href))
    : undefined;
}

/** `chosen` is the game's option. */
export function tiledProjects(chosen: unknown): TiledProjects {
  if (chosen !== undefined && chosen !== false && (typeof chosen !== 'string' || chosen === ''))
    throw invalid('tiledProject', 'the path of a .tiled-project, or false', chosen);
  const byFolder = new Map<string, Promise<URL[]>>();
  return {
    chosen,
    async near(file) {
      if (!isNode || file.protocol !== 'file:') return projectsOfPage();
      const folder = new URL('.', file);
      const found = byFolder.get(folder.href) ?? projectsOnDisk(folder);
      byFolder.set(folder.href, found);
      return found;
    },
  };
}
