import { parkUnwrittenDrafts, writeDraft } from './drafts.js';
import { versionOfOpenFile } from './open-file.js';
import { finishTyping, opened, revision } from './state.js';

/** A scene of more characters than this takes long to write out, so its draft waits for a lull. */
const longText = 200_000;

/** Keeps the draft up to date, and warns before the page is left with unsaved work. */
export function guardUnsavedWork(): void {
  let timer: number | undefined;
  let delay = 0;
  /** A draft that this tab has not written may be another's. */
  const written = new Set<string>();
  const keep = (): void => {
    const { document, path } = opened.get() ?? {};
    if (!document || path === undefined) return;
    if (document.isDirty) written.add(path);
    else if (!written.delete(path)) return;
    const draft = document.isDirty ? { text: document.text(), version: versionOfOpenFile() } : undefined;
    void writeDraft(path, draft);
    const length = draft?.text.length ?? 0;
    delay = length > longText ? Math.min(length / 1000, 1500) : 0;
  };
  revision.subscribe(() => {
    clearTimeout(timer);
    if (delay === 0) keep();
    else timer = window.setTimeout(keep, delay);
  });
  const keepAtOnce = (): void => {
    finishTyping();
    if (delay > 0) keep();
    parkUnwrittenDrafts();
  };
  // Phones leave a page without `beforeunload`.
  addEventListener('pagehide', keepAtOnce);
  addEventListener('beforeunload', (event) => {
    keepAtOnce();
    if (opened.get()?.document?.isDirty) event.preventDefault();
  });
}
