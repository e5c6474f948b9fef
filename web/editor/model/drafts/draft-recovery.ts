// Banners offer the drafts that no open tab has on screen.

import { downloadDraft, draftChanges, otherDrafts, removeDraft, type OtherDraft } from './drafts.js';
import { ask, attempt, setBanner, toast, type Notice } from '../notices.js';
import { inTurn } from '../files/open-file.js';
import { openDraft } from '../files/file-commands.js';

const maxOffers = 3;

/** The keys of the drafts that the user has dismissed until the page is next loaded. */
const postponed = new Set<string>();
let latestListing = 0;

const leftDrafts = async (): Promise<OtherDraft[]> =>
  (await otherDrafts()).filter(({ page }) => page !== 'open');

function originOf({ time }: OtherDraft): string {
  if (time === undefined) return 'an earlier visit';
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** Another tab may have restored the draft since it was offered here. */
async function ifStillLeft({ key }: OtherDraft, act: (draft: OtherDraft) => unknown): Promise<void> {
  const draft = (await leftDrafts()).find((each) => each.key === key);
  if (draft) await act(draft);
  else toast({ level: 'info', text: 'Another tab has dealt with that work.' });
  await showOffers();
}

async function discard(draft: OtherDraft): Promise<void> {
  const title = `Discard the unsaved work on ${draft.path}?`;
  const text = `It is from ${originOf(draft)}. This cannot be undone.`;
  if (await ask({ title, text, choices: ['Discard'] })) await ifStillLeft(draft, removeDraft);
}

function offerOf(draft: OtherDraft, more: number): Notice {
  const rest = more > 0 ? ` ${more} more will be offered after these.` : '';
  const postpone = (): Promise<void> => {
    postponed.add(draft.key);
    return showOffers();
  };
  return {
    level: 'info',
    text: `There is unsaved work on ${draft.path} from ${originOf(draft)}.${rest}`,
    actions: [
      { label: 'Restore', run: () => ifStillLeft(draft, openDraft) },
      { label: 'Download', run: () => downloadDraft(draft) },
      { label: 'Discard…', run: () => discard(draft) },
      { label: 'Later', run: postpone },
    ],
  };
}

async function showOffers(): Promise<void> {
  const listing = ++latestListing;
  const drafts = (await leftDrafts()).filter(({ key }) => !postponed.has(key));
  if (listing !== latestListing) return;
  for (let place = 0; place < maxOffers; place++) {
    const [draft, more] = [drafts[place], place === maxOffers - 1 ? drafts.length - maxOffers : 0];
    setBanner(`offer ${place}`, draft && offerOf(draft, more));
  }
}

/** Call it after `followProject`, so that the first scene has taken its own draft. */
export function offerLeftDrafts(): void {
  const refresh = (): void => attempt(() => inTurn(() => Promise.resolve()).then(showOffers));
  draftChanges.subscribe(refresh);
  // The user may be back from closing another tab.
  addEventListener('focus', refresh);
  refresh();
}
