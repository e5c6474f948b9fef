// A scene's paths are relative to its file, so moving it means writing them anew.

import { reasonOf } from '../../../bridge/errors.js';
import { SceneDocument } from '../../../tooling/document/scene-document.js';
import { files } from './file-list.js';
import { toast } from '../notices.js';
import { readyStage } from './open-file.js';
import { folderOf, toAssetPath, toProjectPath } from '../paths.js';
import { project } from '../state.js';

/** The move of a file, or of a folder with its contents. */
interface Move {
  readonly from: string;
  readonly to: string;
}

/** The new path of a file; undefined if the move does not affect it. */
export const pathAfter = ({ from, to }: Move, path: string): string | undefined =>
  `${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : undefined;

/** The text of a scene with its paths adjusted for the move; undefined if nothing in it changes. */
async function rewritten(move: Move, path: string, target: string) {
  const edited = readyStage();
  const { text, version } = await project().readFile(path);
  const document = new SceneDocument(edited.tree, toAssetPath(edited, path), text);
  try {
    const movesAlong = (file: string): boolean => pathAfter(move, toProjectPath(edited, file)) !== undefined;
    const moved = document.textAt(toAssetPath(edited, target), movesAlong);
    // The scene's images are still loading, and are about to move.
    await edited.tree.runtime.resources.background.settle();
    return moved === document.textAt(document.path) ? undefined : { target, text: moved, version };
  } finally {
    document.close();
  }
}

export async function moveFiles(move: Move): Promise<void> {
  const scenes = [];
  // A rename within one folder leaves every relative path as it was.
  for (const { path, kind } of folderOf(move.from) === folderOf(move.to) ? [] : files.get()) {
    const target = pathAfter(move, path);
    if (kind !== 'scene' || target === undefined) continue;
    const scene = await rewritten(move, path, target).catch((error: unknown) => {
      toast({ level: 'warning', text: `The paths in ${path} are left as they were. ${reasonOf(error)}` });
    });
    if (scene) scenes.push(scene);
  }
  await project().rename(move.from, move.to);
  for (const { target, text, version } of scenes)
    await project().saveFile(target, text, { ifVersion: version });
}
