// Puts a file on screen, with the unsaved work that was left on it.

import { reasonOf } from '../../../bridge/errors.js';
import { isSceneFile } from '../../../runtime/assets/scene-files.js';
import { refuseUnmerged } from '../../../tooling/file-kinds.js';
import { SceneDocument } from '../../../tooling/document/scene-document.js';
import type { Change, FileText } from '../../project/project.js';
import { keepDraft, otherDrafts, removeDraft, type Draft, type OtherDraft } from '../drafts/drafts.js';
import { endGesture } from '../editing/editing.js';
import { standInFileOf } from '../mods/replace-level.js';
import { dismiss, showFailure, toast, type Notice } from '../notices.js';
import {
  draftOfOpenFile,
  hasCode,
  inTurn,
  lastKnownVersion,
  markDiscardable,
  loadMap,
  pastHistories,
  readyStage,
  reread,
  show,
  showDocument,
  versionOfOpenFile,
  warnOfConflict,
} from './open-file.js';
import { fileOf, toAssetPath } from '../paths.js';
import { stop } from '../play/play.js';
import { finishTyping, opened, project, readIfThere, revision } from '../state.js';

function documentOf(path: string, text: string): SceneDocument {
  const shown = readyStage();
  refuseUnmerged(path, text);
  return new SceneDocument(shown.tree, toAssetPath(shown, path), text);
}

/** The file with the history that it had when it was last open. What differs from then is one more step. */
function resumed(path: string, { text, version }: FileText): SceneDocument {
  const past = pastHistories.get(path);
  if (!past) return documentOf(path, text);
  const shown = readyStage();
  const document = new SceneDocument(shown.tree, toAssetPath(shown, path), text, past.history);
  const isFromOutside = version !== past.version;
  document.load(isFromOutside ? 'Load from disk' : 'Discard changes', text, isFromOutside);
  return document;
}

/** Opens the file as it is on disk. */
export async function load(path: string): Promise<void> {
  const { text, version } = await project().readFile(fileOf(path));
  refuseUnmerged(path, text);
  const isScene = isSceneFile(text);
  const standIn = !isScene && project().mods && (await standInFileOf(readyStage(), path));
  if (isScene) showDocument(path, resumed(path, { text, version }), version);
  else if (standIn && (await readIfThere(standIn))) await load(standIn);
  else show(await loadMap(readyStage(), path));
}

/** The draft as one step on top of its file, or by itself if the file is gone or broken. */
function documentWith({ path, text }: Draft, file: FileText | undefined): SceneDocument {
  let document;
  try {
    document = file && documentOf(path, file.text);
  } catch {
    // The conflict banner appears, and its "Load from disk" then says what is wrong with the file.
  }
  if (!file || !document) {
    const alone = documentOf(path, text);
    alone.markUnsaved();
    return alone;
  }
  try {
    document.replace('Restore unsaved work', text);
    // The draft holds no edit, so the file's own formatting is kept too.
    if (!document.isDirty) document.replace('', file.text);
  } catch (cause) {
    document.close();
    throw new Error(`The unsaved work on ${path} no longer fits the game. ${reasonOf(cause)}`, { cause });
  }
  return document;
}

async function loadWith(draft: Draft): Promise<SceneDocument> {
  const file = await project()
    .readFile(draft.path)
    .catch((error: unknown) => {
      if (!hasCode(error, 'NOT_FOUND')) throw error;
      return undefined;
    });
  const document = documentWith(draft, file);
  const version = file?.version ?? null;
  const base = file && document.isDirty ? draft.version : version;
  showDocument(draft.path, document, base);
  if (base !== version) warnOfConflict(document, draft.path);
  return document;
}

/** The button is for the restored work alone, so the notice goes with the next edit, save or scene. */
function tellOfRestore(document: SceneDocument): void {
  const shownAt = revision.get();
  const discard = async (): Promise<void> => {
    if (revision.get() === shownAt) await reread(document);
  };
  const notice: Notice = {
    level: 'info',
    text: 'Your unsaved work was restored.',
    actions: versionOfOpenFile() === null ? [] : [{ label: 'Discard it', run: () => inTurn(discard) }],
  };
  toast(notice);
  const stopListening = revision.subscribe(() => {
    stopListening();
    dismiss(notice);
  });
}

/** Opens a draft that another page left, and makes it this page's. Call it in turn. */
export async function restore(draft: OtherDraft): Promise<void> {
  const document = await loadWith(draft);
  keepDraft(draftOfOpenFile());
  removeDraft(draft);
  // If it does not differ, the scene was saved just before its page closed.
  if (document.isDirty) tellOfRestore(document);
}

/** Opens a file with the latest work that was left on it, of the drafts that `mayTake` allows. Call it in turn. */
export async function loadWithDraft(
  path: string,
  mayTake: (draft: OtherDraft) => boolean = () => true,
): Promise<void> {
  const drafts = (await otherDrafts()).filter((draft) => draft.path === path);
  const draft =
    drafts.find(({ page }) => page === 'earlier') ??
    drafts.find((each) => each.page === 'closed' && mayTake(each));
  if (!draft) await load(path);
  else
    await restore(draft).catch(async (error: unknown) => {
      await load(path);
      // The draft stays on offer, to download or to restore later.
      showFailure(error);
    });
  if (drafts.some(({ page }) => page === 'open'))
    toast({ level: 'warning', text: `Another tab has unsaved edits to ${path}. They stay in that tab.` });
}

/** If another program has moved the open file, opens it where it is now, with its unsaved work. Call it in turn. */
export async function followMove(changes: readonly Change[]): Promise<void> {
  const { document, path: from } = opened.get() ?? {};
  const version = lastKnownVersion();
  if (!document || from === undefined || version === undefined) return;
  const to = changes.find((change) => change.kind === 'added' && change.version === version)?.path;
  // It may be a copy, and the notice of a removal may be yet to come.
  if (to === undefined || (await readIfThere(from))) return;
  finishTyping();
  endGesture();
  stop();
  markDiscardable(document);
  await loadWith({ path: to, text: document.text(), version: versionOfOpenFile() ?? version });
  toast({ level: 'info', text: `${from} was moved to ${to}.` });
}
