// A map does not name its Tiled project, so this chooses one: see docs/maps.md.

import { ensureString } from 'ensure-string';
import { EngineError } from '../../bridge/errors.js';
import { maxFileBytes } from '../../runtime/assets/files.js';
import type { Request } from '../../runtime/assets/request.js';

export const isTiledProject = (path: string): boolean => /\.tiled-project$/i.test(path);

/** The <meta> in which `dev` and `build` tell a page of the game's projects, as a JSON list of addresses. */
export const projectsMetaName = 'orrery2d-tiled-projects';

/** What the core's readers of maps and tilesets take. */
interface ProjectOptions {
  readonly project: string;
  /** For a project above the game's assets: the way from them up to its folder and back, as in "../assets/". */
  readonly detour?: string;
}

const partsOf = ({ pathname }: URL): string[] =>
  pathname.split('/').map((part) => decodeURIComponent(part.replace(/%(?![\da-f]{2})/gi, '%25')).normalize());

function holds(folder: URL, file: URL): boolean {
  const parts = partsOf(file);
  return (
    folder.origin === file.origin &&
    partsOf(folder)
      .slice(0, -1)
      .every((part, index) => part === parts[index])
  );
}

/** By its path from the assets even if it is outside them, so that a page and Node agree. */
function optionsFor(project: URL, base: URL): ProjectOptions {
  if (project.origin !== base.origin) return { project: project.href };
  const [from, to] = [partsOf(base).slice(0, -1), partsOf(project)];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  const up = '../'.repeat(from.length - shared);
  const detour = up && `${up}${from.slice(shared).join('/')}/`;
  return { project: up + to.slice(shared).join('/'), detour };
}

/** A project that may be another map's must not count as one of the game's files, so it is read directly. */
async function peek(request: Request, url: URL, path: string): Promise<unknown> {
  try {
    const bytes = await request.runtime.resources.platform.read(url, { maxBytes: maxFileBytes });
    return JSON.parse(ensureString(bytes));
  } catch {
    // This says what is wrong with it, and where.
    return request.load(path, 'json');
  }
}

/** Those of `projects` that list a folder which holds the file. */
async function listing(request: Request, projects: readonly URL[], file: URL): Promise<URL[]> {
  const { resources } = request.runtime;
  const found = [];
  for (const url of projects) {
    const { project } = optionsFor(url, resources.platform.base);
    const { folders } = Object(await peek(request, url, project)) as { folders?: unknown };
    const holdsFile = (folder: unknown): boolean =>
      holds(
        new URL('.', resources.files.urlOf(resources.pathOf(`${String(folder) || '.'}/_`, project))),
        file,
      );
    if (Array.isArray(folders) && folders.some(holdsFile)) found.push(url);
  }
  return found;
}

/** Only a project can define the custom type that such a property names. */
async function warnIfTyped(request: Request): Promise<void> {
  const text = (await request.load(request.path, 'text')) as string;
  if (!/\bpropertytype"?\s*[=:]/.test(text)) return;
  console.warn(
    `"${request.path}" uses the types of a Tiled project, which this page cannot look for. ` +
      'Give its path as the option "tiledProject", or false to do without its defaults.',
  );
}

/** The project of a map or a tileset: the nearest in its folder or above, or else the one that lists its folder. */
export async function projectFor(request: Request): Promise<ProjectOptions | undefined> {
  const { resources } = request.runtime;
  const { base, tiledProjects } = resources.platform;
  const { chosen } = tiledProjects;
  if (chosen === false) return undefined;
  if (chosen !== undefined) return optionsFor(resources.files.urlOf(resources.pathOf(chosen)), base);
  const file = resources.files.urlOf(request.path);
  const projects = await tiledProjects.near(file);
  if (!projects) await warnIfTyped(request);
  const above = projects?.filter((url) => holds(url, file)) ?? [];
  const depth = Math.max(...above.map((url) => partsOf(url).length));
  const nearest = above.filter((url) => partsOf(url).length === depth);
  const found = nearest.length > 0 ? nearest : await listing(request, projects ?? [], file);
  const options = found.map((url) => optionsFor(url, base));
  if (options.length < 2) return options[0];
  const names = options.map(({ project }) => `"${project}"`).sort();
  throw new EngineError(
    'INVALID_MAP',
    `${request.path}: It is in more than one Tiled project: ${names.join(' and ')}. Choose one with the option "tiledProject".`,
    { file: request.path },
  );
}
