import { dirname, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { projectsOnDisk } from '../host/tiled-projects.js';
import { isTiledProject } from '../modules/maps/tiled-projects.js';
import type { Finding, OpenedFile } from './opened-file.js';
import type { Project } from './project.js';

/** For a map that has loaded: reports a Tiled project that the game's page would not get. */
export async function checkProjectOfMap(
  { runtime, path }: OpenedFile,
  { entry, tiledProject }: Project,
  { errors, warnings }: { errors: Finding[]; warnings: Finding[] },
): Promise<void> {
  if (tiledProject === false) return;
  const place = { code: 'NOT_SHIPPED', file: relative('.', entry) };
  const used = [...runtime.resources.digests.keys()].find(isTiledProject);
  const isAboveAssets = used?.startsWith('../');
  if (used !== undefined && entry.endsWith('.ts') && (isAboveAssets || tiledProject === undefined)) {
    const advice = isAboveAssets
      ? `Move "${used}" among the assets, and name it in the option tiledProject`
      : `Add the option tiledProject: '${used}'`;
    const message = `A bundled page would not get the Tiled project of "${path}". ${advice}.`;
    errors.push({ ...place, message });
  }
  const [outside] =
    used === undefined ? await projectsOnDisk(pathToFileURL(`${dirname(dirname(entry))}/`), false) : [];
  if (!outside) return;
  const message =
    `The Tiled project "${relative('.', fileURLToPath(outside))}" is outside the game's folder, so its defaults do not apply. ` +
    'Move it in, or add the option tiledProject: false.';
  warnings.push({ ...place, message });
}
