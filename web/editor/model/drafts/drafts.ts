// Unsaved work is kept in the browser as it is done, so that it outlasts a reload or a crash. Each page has one draft,
// that of its open scene, and writes no other page's while that page is open.

import { createStore, entries, promisifyRequest } from 'idb-keyval';
import { reasonOf } from '../../../bridge/errors.js';
import { isSameProject } from '../../../tooling/dev-server/connection.js';
import { download } from '../../download.js';
import { forget, keysStartingWith, recall, remember } from '../../storage.js';
import { setBanner } from '../notices.js';
import { stemOf } from '../paths.js';
import { project, projectKey } from '../state.js';
import { Store } from '../store.js';
import { lookAtPages, newPageId, thisPage, type PageState } from './tabs.js';

export interface Draft {
  readonly path: string;
  readonly text: string;
  /** The version of the file that the edits started from; null if there was no file. */
  readonly version: string | null;
}

/**
 * A draft in the database, keyed by the id of its page. Version 0.1 stored only the text and the version,
 * keyed by the project and the path.
 */
interface StoredDraft extends Omit<Draft, 'path'> {
  readonly path?: string;
  readonly project?: string;
  readonly time?: number;
}

export interface OtherDraft extends Draft {
  readonly key: string;
  /** The time of the last edit. Drafts of version 0.1 have none. */
  readonly time: number | undefined;
  /** Whether the page that wrote the draft is still open. */
  readonly page: PageState;
}

/** Null stands for a removal. */
interface Write {
  readonly draft: StoredDraft | null;
}

const store = createStore('orrery2d-editor', 'drafts');
const otherPages = new BroadcastChannel('orrery2d drafts');
const parkedPrefix = 'draft.';

/** Writes that the database has not confirmed, by key. */
const underWay = new Map<string, Write>();
let ownDraft: Draft | undefined;

/** Rises when a draft other than this page's may have come or gone. */
export const draftChanges = new Store(0);
const noteChange = (): void => draftChanges.set(draftChanges.get() + 1);

otherPages.onmessage = ({ data: keys }: MessageEvent<string[]>) => {
  // Another tab thought that this page was closed. Without Web Locks, that happens to a frozen page.
  if (keys.includes(thisPage)) keepDraft(ownDraft);
  noteChange();
};

export const downloadDraft = ({ path, text }: Draft): void => download(`${stemOf(path)}-unsaved.json`, text);

/** Leaving the page aborts its open transactions, so unconfirmed writes are copied to synchronous storage. */
export function parkUnwrittenDrafts(): void {
  const park = ([key, write]: [string, Write]): boolean => remember(parkedPrefix + key, write);
  const writes = [...underWay];
  // A draft may go only once the one that replaces it is safe.
  if (writes.filter(([, { draft }]) => draft).every(park))
    writes.filter(([, { draft }]) => !draft).every(park);
}

function warnOfFailure(error: unknown): void {
  const text = `This browser cannot keep unsaved work (${reasonOf(error)}), so save often.`;
  const actions = [{ label: 'Download my edits', run: () => ownDraft && downloadDraft(ownDraft) }];
  setBanner('drafts', ownDraft && { level: 'warning', text, actions });
}

/** Writes all or none. What fails is tried again with the next write. */
async function flush(): Promise<void> {
  const writes = [...underWay];
  try {
    await store('readwrite', (drafts) => {
      // Should one of these throw, nothing has been removed yet.
      for (const [key, { draft }] of writes) if (draft) drafts.put(draft, key);
      for (const [key, { draft }] of writes) if (!draft) drafts.delete(key);
      return promisifyRequest(drafts.transaction);
    });
  } catch (error) {
    parkUnwrittenDrafts();
    warnOfFailure(error);
    return;
  }
  setBanner('drafts');
  for (const [key] of writes.filter(([key, write]) => underWay.get(key) === write)) {
    underWay.delete(key);
    forget(parkedPrefix + key);
  }
  const others = writes.map(([key]) => key).filter((key) => key !== thisPage);
  if (others.length > 0) otherPages.postMessage(others);
}

function write(key: string, draft: Draft | undefined, time = Date.now()): void {
  const stored = draft && { path: draft.path, text: draft.text, version: draft.version };
  underWay.set(key, { draft: stored ? { ...stored, project: project().id, time } : null });
  void flush();
  if (key !== thisPage) noteChange();
}

/** Sets this page's draft, or removes it. */
export function keepDraft(draft: Draft | undefined): void {
  if (!draft && !ownDraft) return;
  ownDraft = draft;
  write(thisPage, draft);
}

/** Keeps the unsaved work of a scene that is being closed, as if it were the draft of a closed tab. */
export const setDraftAside = (draft: Draft): void => write(newPageId(), draft);

export const replaceDraft = ({ key, time }: OtherDraft, draft: Draft): void => write(key, draft, time);

export const removeDraft = ({ key }: OtherDraft): void => write(key, undefined);

function pathInProject(key: string, draft: StoredDraft): string | undefined {
  if (draft.project !== undefined) return isSameProject(draft.project, project().id) ? draft.path : undefined;
  return key.startsWith(projectKey('')) ? key.slice(projectKey('').length) : undefined;
}

/** The drafts that other pages wrote for this project, the latest first. */
export async function otherDrafts(): Promise<OtherDraft[]> {
  const stateOf = await lookAtPages();
  const all = new Map<string, StoredDraft | null>(await entries<string, StoredDraft>(store).catch(() => []));
  for (const parked of keysStartingWith(parkedPrefix)) {
    const [key, left] = [parked.slice(parkedPrefix.length), recall(parked) as Write | null];
    if (!left || key === thisPage) continue;
    all.set(key, left.draft);
    // The page was closed before it had finished removing the draft.
    if (!left.draft && stateOf(key) !== 'open' && !underWay.has(key)) write(key, undefined);
  }
  for (const [key, { draft }] of underWay) all.set(key, draft);
  return [...all]
    .flatMap(([key, draft]) => {
      const path = draft && key !== thisPage ? pathInProject(key, draft) : undefined;
      if (!draft || path === undefined) return [];
      return { key, path, text: draft.text, version: draft.version, time: draft.time, page: stateOf(key) };
    })
    .sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
}
