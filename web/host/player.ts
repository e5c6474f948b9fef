import type { Player } from '../runtime/platform.js';

interface Display {
  readonly fullscreen: ReturnType<Player['fullscreen']>;
}

/** Only Chromium has it, and only in a secure page. */
interface KeyboardNavigator {
  readonly keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> };
}

/** Settings are few and small, and must be there before `setup`, so they go in localStorage. */
function settingsIn(key: string): Pick<Player, 'storedSettings' | 'storeSetting'> {
  const storedSettings = (): Record<string, unknown> => {
    try {
      return { ...(JSON.parse(localStorage.getItem(key) ?? '{}') as object) };
    } catch {
      // The page may not store anything, or something else has written there.
      return {};
    }
  };
  return {
    storedSettings,
    storeSetting(name, value) {
      // Read again, since another tab may have changed other settings.
      localStorage.setItem(key, JSON.stringify({ ...storedSettings(), [name]: value ?? undefined }));
    },
  };
}

function settingsInMemory(): Pick<Player, 'storedSettings' | 'storeSetting'> {
  const values: Record<string, unknown> = {};
  return {
    storedSettings: () => values,
    storeSetting(name, value) {
      values[name] = value ?? undefined;
    },
  };
}

/** What is printed on the keys. It is the page's, so the wait for it keeps no game alive. */
let layout: ReadonlyMap<string, string> | undefined;
let reading: Promise<unknown> | undefined;

function readLayout(): void {
  reading ??= (navigator as KeyboardNavigator).keyboard?.getLayoutMap().then(
    (map) => (layout = map),
    () => undefined,
  );
}

/** A game with no `id` is headless, or in a worker. Its player is the same everywhere, and nothing lasts. */
export function createPlayer(id: string | undefined, display: () => Display): Player {
  if (id !== undefined) readLayout();
  return {
    ...(id === undefined ? settingsInMemory() : settingsIn(`orrery2d settings ${id}`)),
    locales: id === undefined ? [] : navigator.languages,
    printedOn: (code) =>
      id === undefined || code.startsWith('Digit') ? undefined : layout?.get(code)?.toUpperCase(),
    // Not a getter, which V8 would keep in the object's shape, and the game with it.
    fullscreen: () => display().fullscreen,
  };
}
