// What a session does with the page that it is in. In Node there is none.

const hasPage = (): boolean => typeof document === 'object';
const fragmentOf = (url: URL): URLSearchParams => new URLSearchParams(url.hash.slice(1));

/** The room that the page's address names, as a shared link does: `#room=CODE`. Null in Node. */
export const roomInLink = (): string | null =>
  (hasPage() && fragmentOf(new URL(location.href)).get('room')) || null;

/** The page's address with another room, or none. A fragment is not sent to any server. */
export function linkTo(room: string | null): string | null {
  if (!hasPage()) return null;
  const url = new URL(location.href);
  const fragment = fragmentOf(url);
  if (room === null) fragment.delete('room');
  else fragment.set('room', room);
  url.hash = fragment.toString();
  return url.href;
}

export function showRoomInAddress(room: string | null): void {
  // A sandboxed frame may not change its address.
  if (hasPage() && origin !== 'null') history.replaceState(history.state, '', linkTo(room));
}

/** The relay that `orrery2d dev` serves beside the page, and that a deployed game's site may too. */
export const relayBesidePage = (): string | undefined =>
  hasPage() ? new URL('relay', location.href).href : undefined;

/** Frames of one tab share their storage, so each has a key of its own. */
const ticketKey = (room: string): string => `orrery2d ticket ${window.name} ${room}`;

/** What a page that has been reloaded left for itself. It can be taken once, or a duplicated tab would take the seat. */
export function takeTicket(room: string): string | undefined {
  try {
    const ticket = sessionStorage.getItem(ticketKey(room));
    sessionStorage.removeItem(ticketKey(room));
    return ticket ?? undefined;
  } catch {
    // There is no page, or it may not store anything.
    return undefined;
  }
}

export const isPageHidden = (): boolean => hasPage() && document.hidden;

export interface PageEvents {
  onHidden(): void;
  /** Gives the room and the ticket, if there is a seat to come back to. */
  onUnload(): readonly [string, string] | undefined;
}

export function watchPage(events: PageEvents, signal: AbortSignal): void {
  if (!hasPage()) return;
  const noteVisibility = (): void => {
    if (document.hidden) events.onHidden();
  };
  const leaveTicket = (): void => {
    const seat = events.onUnload();
    try {
      if (seat) sessionStorage.setItem(ticketKey(seat[0]), seat[1]);
    } catch {
      // The player then comes back as a new one.
    }
  };
  document.addEventListener('visibilitychange', noteVisibility, { signal });
  addEventListener('pagehide', leaveTicket, { signal });
}
