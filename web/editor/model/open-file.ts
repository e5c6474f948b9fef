// Which scene is open, and how it stands to its file on disk.

import { reasonOf } from '../../bridge/errors.js';
import type { Scene } from '../../index.js';
import { isSceneFile } from '../../runtime/scene-files.js';
import { refuseUnmerged } from '../../tooling/file-kinds.js';
import { SceneDocument } from '../../tooling/scene-document.js';
import { FileError, type Change } from '../project/project.js';
import { readDraft, writeDraft } from './drafts.js';
import { endGesture, noteRevision } from './editing.js';
import { ask, download, setBanner, toast } from './notices.js';
import { nameOfFile, stemOf, toAssetPath } from './paths.js';
import { stop } from './play.js';
import { putOnScreen, type EditStage } from './stage.js';
import {
  editStage,
  finishTyping,
  opened,
  project,
  projectKey,
  readIfThere,
  selection,
  type Opened,
} from './state.js';
import { remember } from './store.js';
import { frameCamera } from './view.js';

/** The version of the open file that the edits started from; null if there is no such file. */
let baseVersion: string | null = null;
export const versionOfOpenFile = (): string | null => baseVersion;

/** The version that the open file had when it went from disk, by which it is known if it turns up elsewhere. */
let lostVersion: string | undefined;

let lastTask: Promise<unknown> = Promise.resolve();

/** Opening, saving and reloading take turns, so that none sees another half done. */
export function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const result = lastTask.then(task);
  lastTask = result.catch(() => undefined);
  return result;
}

export const hasCode = (error: unknown, code: string): boolean =>
  error instanceof FileError && error.code === code;

export function readyStage(): EditStage {
  const shown = editStage.get();
  if (!shown) throw new Error('The game has not loaded yet.');
  return shown;
}

/** `isNew` is false when it is the same scene in a game that has been made anew. */
export function show(next: Opened, isNew = true): void {
  const [before, shown] = [opened.get(), readyStage()];
  if (isNew) {
    selection.set([]);
    setBanner('disk');
    setBanner('scene');
    lostVersion = undefined;
  }
  opened.set(next);
  putOnScreen(shown, next.scene);
  if (before?.document !== next.document) before?.document?.close();
  const old =
    before && !before.document && before.scene !== next.scene && isNew
      ? shown.tree.as('scene', before.scene)
      : undefined;
  if (old && !shown.scenes.has(old)) old.destroy();
  remember(projectKey('scene'), next.path ?? next.title);
  if (isNew) frameCamera();
  noteRevision();
}

/** The game's own copy of a map has the gravity and the solid layers that its code gave. */
export const ownCopyOf = ({ scenes }: EditStage, path: string): Scene | undefined =>
  [...scenes].find(([scene, file]) => file === path && scene.alive)?.[0];

export async function loadMap(shown: EditStage, path: string): Promise<Opened> {
  const scene = ownCopyOf(shown, path) ?? (await shown.game.loadScene(toAssetPath(shown, path)));
  return { title: nameOfFile(path), path, scene: scene.id };
}

function warnOfConflict(path: string): void {
  setBanner('disk', {
    level: 'warning',
    text: `${nameOfFile(path)} has changed on disk, and you have unsaved edits.`,
    actions: [
      { label: 'Load from disk', run: () => inTurn(reread) },
      { label: 'Keep mine', run: () => setBanner('disk') },
    ],
  });
  // If another tab saved it, that removed the draft. A revision has it written again.
  void readDraft(path).then((draft) => {
    if (!draft) noteRevision();
  });
}

export async function load(path: string): Promise<void> {
  const shown = readyStage();
  const draft = await readDraft(path);
  const file = await project()
    .readFile(path)
    .catch((error: unknown) => {
      if (draft && hasCode(error, 'NOT_FOUND')) return { text: draft.text, version: null };
      throw error;
    });
  refuseUnmerged(path, file.text);
  if (!isSceneFile(file.text)) {
    show(await loadMap(shown, path));
    return;
  }

  const document = new SceneDocument(shown.tree, toAssetPath(shown, path), file.text);
  try {
    if (draft) document.replace('Restore unsaved work', draft.text);
  } catch (error) {
    const answer = await ask({
      title: 'Your unsaved work no longer fits the game',
      text: reasonOf(error),
      choices: ['Download it, and open the saved file'],
    });
    if (!answer) {
      document.close();
      return;
    }
    download(`${stemOf(path)}-unsaved.json`, draft?.text ?? '');
    await writeDraft(path, undefined);
  }
  if (file.version === null) document.markUnsaved();
  baseVersion = draft && document.isDirty ? draft.version : file.version;
  show({ title: nameOfFile(path), path, document, scene: document.mirror.scene });
  if (!document.isDirty) {
    // It was saved just before the page went.
    if (draft) await writeDraft(path, undefined);
    return;
  }
  toast({
    level: 'info',
    text: 'Your unsaved work was restored.',
    actions: [{ label: 'Discard it', run: () => inTurn(reread) }],
  });
  if (baseVersion !== file.version) warnOfConflict(path);
}

/** Fails with `CONFLICT` unless the file is still the version that the edits started from, or `over`. */
export async function store(document: SceneDocument, path: string, over = baseVersion): Promise<void> {
  const [text, markSaved] = [document.text(), document.beginSaving()];
  baseVersion = (await project().saveFile(path, text, { ifVersion: over })).version;
  markSaved();
  setBanner('disk');
  noteRevision();
}

function takeFromDisk(document: SceneDocument, { text, version }: { text: string; version: string }): void {
  endGesture();
  document.replace('Load from disk', text);
  document.beginSaving()();
  baseVersion = version;
  setBanner('disk');
  noteRevision();
}

export async function reread(): Promise<void> {
  const { document, path } = opened.get() ?? {};
  if (document && path !== undefined) takeFromDisk(document, await project().readFile(path));
}

/** Follows the open file if nothing would be lost, and otherwise warns. Call it in turn. */
export async function noteChangeOnDisk({ path, kind }: Change): Promise<void> {
  const { document, path: openPath } = opened.get() ?? {};
  if (!document || path !== openPath) return;
  // The notice may be older than our own last save.
  const file = await readIfThere(path);
  if ((file?.version ?? null) === baseVersion) return;
  if (!file && kind === 'removed') {
    lostVersion = baseVersion ?? undefined;
    baseVersion = null;
    document.markUnsaved();
    setBanner('disk', {
      level: 'warning',
      text: `${nameOfFile(path)} was removed from disk. Save to write it again.`,
    });
    noteRevision();
  } else if (document.isDirty) warnOfConflict(path);
  else if (file) takeFromDisk(document, file);
  else await reread();
}

/** If another program has moved the open file, opens it where it is now, with its unsaved work. Call it in turn. */
export async function followMove(changes: readonly Change[]): Promise<void> {
  const { document, path: from } = opened.get() ?? {};
  const version = baseVersion ?? lostVersion;
  if (!document || from === undefined || version === undefined) return;
  const to = changes.find((change) => change.kind === 'added' && change.version === version)?.path;
  // It may be a copy, and the notice of a removal may be yet to come.
  if (to === undefined || (await readIfThere(from))) return;
  finishTyping();
  stop();
  await writeDraft(to, { text: document.text(), version });
  await load(to);
  await writeDraft(from, undefined);
  toast({ level: 'info', text: `${from} was moved to ${to}.` });
}
