import { readMeta } from '../../tooling/dev-server/connection.js';
import { openBrowserProject } from './browser-project.js';
import type { Project } from './project.js';
import { openServerProject } from './server-project.js';

/** The folder on disk under `orrery2d dev`; the shipped files under the player's edits after `build --editor`. */
export function openProject(): Promise<Project> {
  return readMeta('token') === undefined ? openBrowserProject() : openServerProject();
}
