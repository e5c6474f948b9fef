// The commands that open and save scenes. A file that has changed on disk is overwritten only when the user says so.

import type { Scene } from '../../../index.js';
import { isSceneFile } from '../../../runtime/assets/scene-files.js';
import type { OtherDraft } from '../drafts/drafts.js';
import { endGesture } from '../editing/editing.js';
import { files } from './file-list.js';
import { blankSceneAt } from './first-scene.js';
import { replaceLevel, warnOfUnusedScene } from '../mods/replace-level.js';
import { ask } from '../notices.js';
import { hasCode, inTurn, markDiscardable, readyStage, reread, show, store } from './open-file.js';
import { load, loadWithDraft, restore } from './load-file.js';
import { folderOf, stemOf, toAssetPath, within } from '../paths.js';
import { stop } from '../play/play.js';
import { finishTyping, opened, project, readIfThere } from '../state.js';

/** Writes the document to its file, unless the user would rather not. */
async function write(over?: string | null): Promise<boolean> {
  const { document, path, title = '' } = opened.get() ?? {};
  if (!document || path === undefined) return false;
  try {
    await store(document, path, over);
  } catch (error) {
    if (!hasCode(error, 'CONFLICT')) throw error;
    const theirs = await readIfThere(path);
    const answer = await ask({
      title: `${title} has ${theirs ? 'changed on disk' : 'been removed'}`,
      text: 'That happened after you opened it. Saving now would replace whatever was done to it.',
      choices: ['Save a copy…', 'Overwrite', ...(theirs ? ['Load from disk'] : [])],
    });
    if (answer?.choice === 'Save a copy…') return writeCopy();
    if (answer?.choice === 'Load from disk') await reread(document);
    return answer?.choice === 'Overwrite' && write(theirs?.version ?? null);
  }
  return true;
}

/** Asks for a path and writes a new scene file there. Gives the path, unless the user cancels. */
async function writeNew(
  title: string,
  suggestion: string,
  textAt: (path: string) => string,
): Promise<string | undefined> {
  const answer = await ask({
    title,
    text: "A path in the game's folder.",
    input: suggestion,
    choices: ['Save'],
  });
  if (!answer || answer.input.trim() === '') return undefined;
  const path = answer.input
    .trim()
    .replace(/^\.\//, '')
    .replace(/(\.json)?$/i, '.json');
  const existing = await readIfThere(path);
  // Whatever else is there, such as a map or the definitions, is not ours to replace.
  if (existing && !isSceneFile(existing.text)) throw new Error(`"${path}" exists, and is not a scene file.`);
  if (
    existing &&
    !(await ask({ title: `Replace ${path}?`, text: 'A scene of that name exists.', choices: ['Replace'] }))
  )
    return undefined;
  await project().saveFile(path, textAt(toAssetPath(readyStage(), path)), {
    ifVersion: existing?.version ?? null,
  });
  if (!existing) warnOfUnusedScene(path);
  return path;
}

function suggestPath(stem: string, folder: string): string {
  const at = (name: string): string => within(folder, `${name}.json`);
  let path = at(stem);
  for (let number = 2; files.get().some((file) => file.path === path); number++)
    path = at(`${stem}-${number}`);
  return path;
}

async function writeCopy(): Promise<boolean> {
  const source = opened.get();
  if (!source) return false;
  if (project().mods && !source.document && source.path !== undefined) {
    stop();
    await load(await replaceLevel(readyStage(), source.path));
    return true;
  }
  const scene = readyStage().tree.handle(source.scene)?.node as Scene;
  const textAt = (at: string): string => {
    if (!source.document) return scene.serialize({ path: at, dropOutsideReferences: true });
    markDiscardable(source.document);
    return source.document.textAt(at);
  };
  const suggestion = suggestPath(stemOf(source.title), folderOf(source.path ?? ''));
  const path = await writeNew('Save as a scene file', suggestion, textAt);
  if (path === undefined) return false;
  stop();
  await load(path);
  return true;
}

/** Asks about unsaved edits before the open scene is closed. Gives false if the user cancels. */
export async function leave(): Promise<boolean> {
  finishTyping();
  endGesture();
  const { document, path, title = '' } = opened.get() ?? {};
  if (document?.isDirty && path !== undefined) {
    const answer = await ask({
      title: `Save ${title}?`,
      text: 'It has unsaved changes.',
      choices: ['Save', 'Discard'],
    });
    if (!answer || (answer.choice === 'Save' && !(await write()))) return false;
    if (answer.choice === 'Discard') markDiscardable(document);
  }
  stop();
  return true;
}

export function openFile(path: string): Promise<void> {
  return inTurn(async () => {
    if (opened.get()?.path !== path && (await leave())) await loadWithDraft(path);
  });
}

export function openDraft(draft: OtherDraft): Promise<void> {
  return inTurn(async () => {
    if (await leave()) await restore(draft);
  });
}

/** Opens a scene that the game's `setup` made. */
export function openSceneOfGame(scene: Scene): Promise<void> {
  const path = readyStage().scenes.get(scene);
  if (path !== undefined) return openFile(path);
  return inTurn(async () => {
    if (await leave()) show({ title: scene.name, scene: scene.id });
  });
}

export function newScene(folder = folderOf(opened.get()?.path ?? '')): Promise<void> {
  return inTurn(async () => {
    if (!(await leave())) return;
    const path = await writeNew('New scene', suggestPath('scene', folder), blankSceneAt);
    if (path !== undefined) await load(path);
  });
}

export function save(): Promise<boolean> {
  finishTyping();
  return inTurn(() => (opened.get()?.document ? write() : writeCopy()));
}

export function saveAs(): Promise<boolean> {
  finishTyping();
  return inTurn(writeCopy);
}

export function revert(): Promise<void> {
  const { document } = opened.get() ?? {};
  return inTurn(() => reread(document));
}
