// In a built game, saving a map as a scene replaces that level: see web/modules/maps/stand-ins.ts.

import type { MapInfo } from '../../../index.js';
import { standInPath } from '../../../modules/maps/stand-ins.js';
import type { World } from '../../../modules/maps/worlds.js';
import { toast } from '../notices.js';
import { nameOfFile, toAssetPath, toProjectPath } from '../paths.js';
import { findWayInto } from '../play/plan.js';
import type { EditStage } from '../stage.js';
import { project } from '../state.js';

/** The path in the project of the scene file that would replace a map. */
export async function standInFileOf(edited: EditStage, map: string): Promise<string> {
  const path = toAssetPath(edited, map);
  const info = (await edited.game.assets.load(path, { type: 'map' })) as MapInfo;
  return toProjectPath(edited, standInPath(path, info));
}

function refuseLevelOfWorld(edited: EditStage, path: string): void {
  for (const { loaded, path: world } of edited.tree.runtime.resources.table.all()) {
    const { levels } = (loaded?.value ?? {}) as Partial<World>;
    if (levels instanceof Array && levels.some(({ map }) => map === path))
      throw new Error(
        `The game loads ${path} as a part of ${world}. Open that world and save it as a scene.`,
      );
  }
}

/** Writes the map as the game loads it, less what the game's code then adds. Gives the new file's path. */
export async function replaceLevel(edited: EditStage, map: string): Promise<string> {
  const [path, file] = [toAssetPath(edited, map), await standInFileOf(edited, map)];
  const level =
    edited.levels.find((each) => each.file === path) ??
    (await findWayInto(edited, edited.options, map))?.level;
  if (!level) refuseLevelOfWorld(edited, path);
  const scene = await edited.game.loadScene(path, { ...level?.options, name: undefined });
  const text = scene.serialize({ path: toAssetPath(edited, file), dropOutsideReferences: true });
  scene.destroy();
  await project().saveFile(file, text, { ifVersion: null });
  toast({
    level: 'info',
    text: `The game now loads this scene in place of ${nameOfFile(map)}. Delete ${nameOfFile(file)} to get the map back.`,
  });
  return file;
}

/** A player cannot change the code that says which scenes are loaded. */
export function warnOfUnusedScene(path: string): void {
  if (!project().mods) return;
  const text = `The game does not load ${nameOfFile(path)} by itself. Lead to it with an Exit or a Button in another scene.`;
  toast({ level: 'warning', text });
}
