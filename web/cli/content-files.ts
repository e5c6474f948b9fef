import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { ensureString } from 'ensure-string';
import { createGame } from '../index.js';
import { isStartFile } from '../modules/flow/start-files.js';
import { runtimeOf } from '../runtime/objects/game.js';
import { isStarling } from '../runtime/assets/foreign-atlases.js';
import { isSceneFile } from '../runtime/assets/scene-files.js';
import type { Project } from './project.js';

/** Those of `files` that the engine reads. Other JSON is the game's own data, whose shape only the game knows. */
export async function contentAmong(files: Iterable<string>, project?: Project): Promise<string[]> {
  const game = await createGame();
  const { types } = runtimeOf(game).resources;
  const isContent = async (file: string): Promise<boolean> => {
    if (
      project?.definitionFiles.includes(resolve(file)) ||
      /\.(tmx|tmj|tsx|tsj|tx|tj|tiled-project|ldtk|world|ase|aseprite|atlas)$/i.test(file)
    )
      return true;
    if (project?.interfaceFiles.has(resolve(file))) return true;
    if (!/\.(json|xml)$/i.test(file)) return false;
    const text = ensureString(await readFile(file));
    if (/\.xml$/i.test(file)) return isStarling(text);
    return (
      isSceneFile(text) ||
      isStartFile(text) ||
      ['map', 'atlas', 'audioSprite'].some((kind) => types.get(kind)?.recognizes?.(text))
    );
  };
  const content = [];
  for (const file of files) if (await isContent(file)) content.push(file);
  game.destroy();
  return content;
}
