// Small values in the browser's synchronous storage.

/** The tab's own storage, or that of all tabs. */
type StorageName = 'sessionStorage' | 'localStorage';

/** A browser may refuse storage or run out of it, and a preference is not worth an error. */
export function recall(key: string, storage: StorageName = 'localStorage'): unknown {
  try {
    return JSON.parse(window[storage].getItem(`orrery2d.${key}`) ?? 'null');
  } catch {
    return null;
  }
}

/** Gives whether it was stored. */
export function remember(key: string, value: unknown, storage: StorageName = 'localStorage'): boolean {
  try {
    window[storage].setItem(`orrery2d.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function keysStartingWith(prefix: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`orrery2d.${prefix}`));
    return keys.map((key) => key.slice('orrery2d.'.length));
  } catch {
    return [];
  }
}

export function forget(key: string): void {
  try {
    localStorage.removeItem(`orrery2d.${key}`);
  } catch {
    // As above.
  }
}
