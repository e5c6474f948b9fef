// All the networking. It is fetched only when a player goes online, and tells the game of changes by commands alone.

import { join } from 'orrery2d/net';

const failures = {
  ROOM_FULL: 'This race has two players already.',
  OTHER_BUILD: 'The other player has another version of the game. Both of you should reload.',
  CONNECTION_FAILED: 'The server for online play could not be reached.',
};
const lost = 'The connection was lost.';

/** This machine's own, so no hook may let it decide anything. */
export const shown = { link: '', note: '' };
let stay;

/** Joins the room of the page's link, or opens one. */
export async function connect(game) {
  if (stay) return;
  const own = (stay = { left: new AbortController(), farewell: lost });
  const end = (farewell) => {
    stay = undefined;
    game.command('offline', farewell);
  };
  function onStatus({ phase, link }) {
    own.phase = phase;
    Object.assign(shown, { link, note: '' });
    if (phase === 'ended' && own.session) end(own.farewell);
  }
  game.command('connecting');
  try {
    own.session = await join(game, { onStatus, signal: own.left.signal });
  } catch (error) {
    if (error.code === 'GAME_DESTROYED') return;
    // Play online then opens a room of its own.
    if (error.code === 'ROOM_FULL') history.replaceState(null, '', '#');
    end(own.left.signal.aborted ? own.farewell : (failures[error.code] ?? error.message));
  }
}

/** Leaves if `player` is this machine's, or is not given. With a `farewell`, the game then shows that. */
export function leave({ player, farewell = null } = {}) {
  if (!stay || stay.left.signal.aborted || (player && player !== stay.session?.player)) return;
  stay.farewell = farewell;
  stay.left.abort();
}

export async function copyLink() {
  try {
    await navigator.clipboard.writeText(shown.link);
    shown.note = 'The link has been copied.';
  } catch {
    // Only a secure page has a clipboard.
    prompt('Copy this link', shown.link);
  }
}

export function trouble() {
  if (stay?.phase === 'reconnecting') return 'Reconnecting…';
  return stay?.session?.stats.away.length ? 'The other player is away…' : '';
}
