import { keepDraft, parkUnwrittenDrafts } from './drafts.js';
import { draftOfOpenFile } from '../files/open-file.js';
import { finishTyping, opened, revision } from '../state.js';

/** A scene of more characters than this is slow to write out, so its draft waits for a pause in the editing. */
const longText = 200_000;
/** The longest wait for such a pause. Otherwise someone who edits steadily would never get a draft. */
const maxWaitMilliseconds = 10_000;

/** Keeps the draft the same as what is on screen, and warns before the page is left with unsaved work. */
export function guardUnsavedWork(): void {
  let timer: number | undefined;
  let draftLength = 0;
  let waitingSince: number | undefined;
  const keep = (): void => {
    clearTimeout(timer);
    waitingSince = undefined;
    const draft = draftOfOpenFile();
    keepDraft(draft);
    draftLength = draft?.text.length ?? draftLength;
  };
  revision.subscribe(() => {
    clearTimeout(timer);
    waitingSince ??= performance.now();
    const length = Math.max(draftLength, opened.get()?.document?.openedLength ?? 0);
    const delay = length > longText ? Math.min(length / 1000, 1500) : 0;
    const isDue = performance.now() - waitingSince > maxWaitMilliseconds;
    if (delay === 0 || isDue || !opened.get()?.document?.isDirty) keep();
    // The end of a drag or a stroke is a revision too, and it must not be held up before that.
    else timer = window.setTimeout(() => opened.get()?.document?.isEditing || keep(), delay);
  });
  opened.subscribe(() => (draftLength = 0));
  const keepAtOnce = (): void => {
    finishTyping();
    if (waitingSince !== undefined) keep();
    parkUnwrittenDrafts();
  };
  // Phones leave a page without `beforeunload`, and a browser may end a hidden tab with no event at all.
  addEventListener('pagehide', keepAtOnce);
  document.addEventListener('visibilitychange', () => {
    if (waitingSince !== undefined) keep();
  });
  // While the page was in the back/forward cache, another tab may have restored its draft.
  addEventListener('pageshow', keep);
  addEventListener('beforeunload', (event) => {
    keepAtOnce();
    if (opened.get()?.document?.isDirty) event.preventDefault();
  });
}
