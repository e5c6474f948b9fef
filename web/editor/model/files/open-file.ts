// Which scene is open, and whether it agrees with its file on disk.

import type { Scene } from '../../../index.js';
import type { DocumentHistory } from '../../../tooling/document/document-history.js';
import type { SceneDocument } from '../../../tooling/document/scene-document.js';
import { FileError, type Change, type FileText } from '../../project/project.js';
import { remember } from '../../storage.js';
import { setDraftAside, type Draft } from '../drafts/drafts.js';
import { endGesture, noteRevision } from '../editing/editing.js';
import { clearStatus } from '../log.js';
import { banners, setBanner, toast } from '../notices.js';
import { nameOfFile, toAssetPath } from '../paths.js';
import { putOnScreen, type EditStage } from '../stage.js';
import {
  editStage,
  finishTyping,
  opened,
  project,
  projectKey,
  readIfThere,
  selection,
  type Opened,
} from '../state.js';
import { frameCamera } from '../view.js';

/** The version of the open file that the edits started from; null if there is no such file. */
let baseVersion: string | null = null;

/** No file has this version, so a save from it is a conflict. */
const versionBeforeChange = 'undone';

/** The version that a save may replace unasked. */
export const versionOfOpenFile = (): string | null =>
  opened.get()?.document?.undoesOutsideChange ? versionBeforeChange : baseVersion;

/** The version that the open file had when it vanished from disk. It identifies the file if that was only moved. */
let lostVersion: string | undefined;
export const lastKnownVersion = (): string | undefined => baseVersion ?? lostVersion;

/** For a change that the editor has made both to the open file and to its document. */
export function followVersion(versionAfter: (version: string | null) => string | null): void {
  baseVersion = versionAfter(baseVersion);
}

/** The unsaved work on the open file, if there is any. */
export function draftOfOpenFile(): Draft | undefined {
  const { document, path } = opened.get() ?? {};
  if (!document?.isDirty || path === undefined) return undefined;
  return { path, text: document.text(), version: versionOfOpenFile() };
}

const discardableTexts = new WeakMap<SceneDocument, string>();

/**
 * Notes that the user has discarded the document's text, or saved a copy. The draft stays until another scene
 * opens.
 */
export const markDiscardable = (document: SceneDocument): void =>
  void discardableTexts.set(document, document.text());

/** The user may have gone on editing while the next scene was loading. */
function keepLateEdits(document: SceneDocument): void {
  finishTyping();
  endGesture();
  const draft = draftOfOpenFile();
  if (draft && draft.text !== discardableTexts.get(document)) setDraftAside(draft);
}

/** Of the scenes that were open earlier, by path, with the versions that their files had. */
export const pastHistories = new Map<string, { history: DocumentHistory; version: string | null }>();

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

/**
 * Makes `next` the open scene. `isNew` is false for the same scene in a reloaded game. `version` is that of a
 * new scene's file.
 */
export function show(next: Opened, isNew = true, version: string | null = null): void {
  const [before, shown] = [opened.get(), readyStage()];
  if (isNew) {
    if (before?.document) keepLateEdits(before.document);
    if (before?.document && before.path !== undefined)
      pastHistories.set(before.path, { history: before.document.history, version: baseVersion });
    pastHistories.delete(next.path ?? '');
    baseVersion = version;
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
  for (const storage of ['sessionStorage', 'localStorage'] as const)
    remember(projectKey('scene'), next.path ?? next.title, storage);
  if (isNew) frameCamera();
  noteRevision();
}

export function showDocument(path: string, document: SceneDocument, version: string | null): void {
  show({ title: nameOfFile(path), path, document, scene: document.sceneSync.scene }, true, version);
}

/** The game's own copy of a map has the gravity and the solid layers that its code gave. */
export const ownCopyOf = ({ scenes }: EditStage, path: string): Scene | undefined =>
  [...scenes].find(([scene, file]) => file === path && scene.alive)?.[0];

export async function loadMap(shown: EditStage, path: string): Promise<Opened> {
  const scene = ownCopyOf(shown, path) ?? (await shown.game.loadScene(toAssetPath(shown, path)));
  return { title: nameOfFile(path), path, scene: scene.id };
}

export function warnOfConflict(document: SceneDocument, path: string): void {
  setBanner('disk', {
    level: 'warning',
    text: `${nameOfFile(path)} has changed on disk, and you have unsaved edits.`,
    actions: [
      { label: 'Load from disk', run: () => inTurn(() => reread(document)) },
      { label: 'Keep mine', run: () => setBanner('disk') },
    ],
  });
}

/** Keeps a banner up for as long as the scene lacks a change from disk because that was undone. */
export function warnOfUndoneChange(): void {
  const { document, title = '' } = opened.get() ?? {};
  const text = `You have undone a change that was made to ${title} on disk. Saving will ask before it overwrites that.`;
  if (!document?.undoesOutsideChange) setBanner('undone');
  else if (!banners.get().has('undone')) setBanner('undone', { level: 'warning', text });
}

/** Fails with `CONFLICT` unless the file is still the version that the edits started from, or `over`. */
export async function store(
  document: SceneDocument,
  path: string,
  over = versionOfOpenFile(),
): Promise<void> {
  clearStatus();
  const [text, markSaved] = [document.text(), document.beginSaving()];
  baseVersion = (await project().saveFile(path, text, { ifVersion: over })).version;
  markSaved();
  setBanner('disk');
  noteRevision();
}

function takeFromDisk(document: SceneDocument, { text, version }: FileText): void {
  finishTyping();
  endGesture();
  clearStatus();
  document.load('Load from disk', text, version !== versionOfOpenFile());
  baseVersion = version;
  setBanner('disk');
  noteRevision();
}

/** Reads the open file again. Does nothing if `document` is no longer the open one. */
export async function reread(document: SceneDocument | undefined): Promise<void> {
  const { document: current, path } = opened.get() ?? {};
  if (document && document === current && path !== undefined)
    takeFromDisk(document, await project().readFile(path));
}

/** Takes in a change of the open file if no edit would be lost, and otherwise warns. Call it in turn. */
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
    return;
  }
  if (file && baseVersion === null && file.version === lostVersion) {
    // It is back as it was, as when its deletion is undone.
    baseVersion = file.version;
    if (document.text() === file.text) document.beginSaving()();
    setBanner('disk');
    noteRevision();
    return;
  }
  const changed = file ?? (await project().readFile(path));
  finishTyping();
  if (document.isDirty || document.isEditing) {
    warnOfConflict(document, path);
    return;
  }
  takeFromDisk(document, changed);
  toast({
    level: 'info',
    text: `${nameOfFile(path)} was changed outside this tab, and has been loaded again.`,
  });
}
