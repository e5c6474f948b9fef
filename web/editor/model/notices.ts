// The three ways to tell the user something: a toast passes, a banner stays while it is true, a question waits.

import { reasonOf } from '../../bridge/errors.js';
import { log } from './log.js';
import { Store } from './store.js';

export interface Action {
  readonly label: string;
  readonly run: () => unknown;
}

export interface Notice {
  readonly level: 'info' | 'warning' | 'error';
  readonly text: string;
  readonly actions?: readonly Action[];
}

/** A line of a file, in a question's list. */
export interface Excerpt {
  readonly file: string;
  readonly line: number;
  /** What it belongs to, such as an entity's name. */
  readonly owner?: string | undefined;
  /** The line, in the parts before, of and after what it is listed for. */
  readonly parts: readonly [string, string, string];
  /** What the middle part would become. */
  readonly replacement?: string | undefined;
  /** Gives it a checkbox. */
  readonly isChecked?: boolean | undefined;
  /** Makes it a link, which closes the question. */
  readonly open?: () => unknown;
}

export interface ExcerptList {
  readonly title: string;
  readonly excerpts: readonly Excerpt[];
}

export interface Question {
  readonly title: string;
  readonly text?: string;
  /** The first value of a line to type. */
  readonly input?: string;
  /** How much of `input` is selected at first. By default all of it. */
  readonly selectedLength?: number;
  readonly lists?: readonly ExcerptList[];
  /** The first is the default. Cancel is always offered too, or Close if there are none. */
  readonly choices: readonly string[];
}

export interface Answer {
  readonly choice: string;
  readonly input: string;
  readonly checked: ReadonlySet<Excerpt>;
}

export const toasts = new Store<readonly Notice[]>([]);
export const banners = new Store<ReadonlyMap<string, Notice>>(new Map());
export const question = new Store<(Question & { answer(answer?: Answer): void }) | undefined>(undefined);

export const dismiss = (notice: Notice): void => toasts.set(toasts.get().filter((other) => other !== notice));

export function toast(notice: Notice): void {
  toasts.set([...toasts.get().filter(({ text }) => text !== notice.text), notice].slice(-3));
  const seconds = notice.level === 'info' && !notice.actions ? 2.5 : 7;
  setTimeout(() => dismiss(notice), seconds * 1000);
}

/** Shows a toast for as long as the work goes on, unless that is soon done. */
export async function whileSaying<T>(text: string, work: Promise<T>): Promise<T> {
  const notice: Notice = { level: 'info', text };
  const timer = setTimeout(() => toasts.set([...toasts.get(), notice]), 400);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    dismiss(notice);
  }
}

let failureCount = 0;

export function showFailure(error: unknown): void {
  failureCount++;
  toast({ level: 'error', text: reasonOf(error) });
  log('error', reasonOf(error));
}

/** Runs what the user asked for, and tells them if it fails. */
export function attempt(action: () => unknown): void {
  try {
    Promise.resolve(action()).catch(showFailure);
  } catch (error) {
    showFailure(error);
  }
}

/** Like `attempt`, and gives whether no failure was shown meanwhile, as one is for an edit that is refused. */
export function succeeds(action: () => void): boolean {
  const before = failureCount;
  attempt(action);
  return failureCount === before;
}

export function setBanner(key: string, notice?: Notice): void {
  const next = new Map(banners.get());
  if (notice) next.set(key, notice);
  else if (!next.delete(key)) return;
  banners.set(next);
}

/** Gives nothing if the user cancels. */
export function ask(asked: Question): Promise<Answer | undefined> {
  question.get()?.answer();
  return new Promise((resolve) => {
    question.set({
      ...asked,
      answer(answer) {
        question.set(undefined);
        resolve(answer);
      },
    });
  });
}
