// Tells the editor's pages apart, and which of them are still open.

import { recall, remember } from '../../storage.js';

/** How long a page has to answer a roll call. */
const answerMilliseconds = 300;
const maxEarlierPages = 20;

/** `crypto.randomUUID` is missing on plain HTTP. */
export const newPageId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');

/**
 * A new id for each load of the page. An id in sessionStorage would not do, since a duplicated tab gets a
 * copy of that.
 */
export const thisPage = newPageId();

const lockOf = (page: string): string => `orrery2d page ${page}`;
/** Web Locks are missing on plain HTTP too. Pages then ask each other which of them are open. */
const locks = navigator.locks as LockManager | undefined;
const rollCall = new BroadcastChannel('orrery2d pages');

// The browser lets go of it however the page ends, a crash included.
locks?.request(lockOf(thisPage), () => new Promise(() => undefined)).catch(() => undefined);
rollCall.addEventListener('message', ({ data }) => {
  if (data === 'who') rollCall.postMessage(lockOf(thisPage));
});

async function callTheRoll(): Promise<unknown[]> {
  const answers: unknown[] = [];
  const note = ({ data }: MessageEvent): number => answers.push(data);
  rollCall.addEventListener('message', note);
  rollCall.postMessage('who');
  await new Promise((resolve) => setTimeout(resolve, answerMilliseconds));
  rollCall.removeEventListener('message', note);
  return answers;
}

const stored = recall('pages', 'sessionStorage');
let earlierPages = Array.isArray(stored) ? (stored as string[]).slice(-maxEarlierPages) : [];
const rememberPages = () => remember('pages', [...earlierPages, thisPage], 'sessionStorage');
rememberPages();

/** The tab has shown the editor before: it was reloaded, duplicated or brought back. */
export const isReturningTab = earlierPages.length > 0;

/** `earlier` is a page that this tab showed before a reload. */
export type PageState = 'open' | 'earlier' | 'closed';

/** Gives a function that says whether another page is open, closed, or an earlier load of this tab. */
export async function lookAtPages(): Promise<(page: string | undefined) => PageState> {
  const held = await locks?.query().then(
    (state) => state.held?.map(({ name }) => name),
    () => undefined,
  );
  const present = new Set(held ?? (await callTheRoll()));
  const isOpen = (page: string): boolean => present.has(lockOf(page));
  // If the earlier page is still open, this tab was duplicated from it.
  earlierPages = earlierPages.filter((page) => !isOpen(page));
  rememberPages();
  return (page = '') => (isOpen(page) ? 'open' : earlierPages.includes(page) ? 'earlier' : 'closed');
}
