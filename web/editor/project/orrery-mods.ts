// A game built with the editor loads this first, and then reads the player's edits in place of the shipped files.
// A mod can break a game in ways that nothing reports, so the page always has a way to play without it.

import { readMeta, rootOfPage } from '../../tooling/dev-server/connection.js';
import { download } from '../download.js';
import { forget, recall, remember } from '../storage.js';
import { EditStore, overlayFetch, type Edits } from './edits.js';
import { namesOfFiles, writeModFile } from './mod-file.js';
import { hidePanel, showBadge, showPanel, type PanelContents } from './mod-panel.js';

/** A page that is still running this long after it read a file of the mod has not been hung by it. */
const hangMilliseconds = 3000;

const [base, game] = [rootOfPage(), readMeta('name') ?? ''];
const store = new EditStore(base, game);
const hangKey = `mod is loading ${base.pathname} ${game}`;
let hangTimer: number | undefined;

/** A page that hangs can show nothing, so it leaves a mark for the next visit. */
function watchForHang(): void {
  remember(hangKey, true);
  clearTimeout(hangTimer);
  hangTimer = window.setTimeout(() => forget(hangKey), hangMilliseconds);
}

/** The ready page and the engine log what they catch, and a game's own page may catch nothing. */
function onFirstError(listener: () => void): void {
  let isFirst = true;
  const note = (): void => {
    if (isFirst) listener();
    isFirst = false;
  };
  const log = console.error.bind(console);
  console.error = (...values: unknown[]) => {
    log(...values);
    if (values.some((value) => value instanceof Error)) note();
  };
  addEventListener('error', note);
  addEventListener('unhandledrejection', note);
}

/** A full browser cannot store the choice, and the address then carries it. */
async function switchMod(isOff: boolean): Promise<void> {
  const address = new URL(location.href);
  address.searchParams.delete('mod');
  await store.setOff(isOff).catch(() => isOff && address.searchParams.set('mod', 'off'));
  history.replaceState(history.state, '', address);
  location.reload();
}

function contentsFor(
  edits: Edits,
  isOff: boolean,
  state: string,
  last: PanelContents['actions'],
): PanelContents {
  return {
    text: `${state} The mod changes ${namesOfFiles(edits)}, and stays in this browser whether it is on or off.`,
    actions: {
      [isOff ? 'Play with the mod' : 'Play without the mod']: () => switchMod(!isOff),
      'Download the mod': () => download(`${game}-mod.json`, writeModFile(game, edits)),
      'Open the editor': () => location.assign(new URL('editor/index.html', base)),
      ...last,
    },
  };
}

/** The editor can do this too, but not while the mod hangs the game's `setup`, which it runs. */
function askToRemove(edits: Edits, onKeep: () => void): void {
  const remove = async (): Promise<void> => {
    await store.change((stored) => stored.clear());
    await switchMod(false);
  };
  showPanel({
    text: `Remove your edits to ${namesOfFiles(edits)} from this browser? This cannot be undone.`,
    actions: { 'Keep the mod': onKeep, 'Remove it for good': remove },
  });
}

/** Gives the edits to play with. */
async function chooseEdits(): Promise<Edits> {
  const [edits, isStoredOff] = await Promise.all([store.read(), store.areOff()]);
  const hasHung = recall(hangKey) === true;
  if (edits.size === 0) {
    forget(hangKey);
    return edits;
  }
  const isOff = isStoredOff || new URLSearchParams(location.search).get('mod') === 'off';
  if (isOff) forget(hangKey);
  else if (hasHung) {
    const state = 'The game stopped responding when it last loaded your mod.';
    await new Promise<void>((resolve) =>
      showPanel(contentsFor(edits, isOff, state, { 'Try it again': resolve })),
    );
  }
  const state = isOff ? 'You are playing the original game.' : 'You are playing with a mod.';
  const usual: PanelContents = contentsFor(edits, isOff, state, {
    ...(isOff && { 'Remove the mod…': () => askToRemove(edits, () => showPanel(usual)) }),
    Hide: hidePanel,
  });
  const rest = (): void => showBadge(isOff ? 'Mod off' : 'Mod on', usual);
  rest();
  if (isOff) return new Map();
  const fault = 'The game has run into an error, and your mod may be the cause.';
  onFirstError(() => showPanel(contentsFor(edits, isOff, fault, { Close: rest })));
  addEventListener('pagehide', () => forget(hangKey));
  return edits;
}

const chosen = chooseEdits();
overlayFetch(base, async (path) => {
  const edits = await chosen;
  if (edits.has(path)) watchForHang();
  return edits;
});
