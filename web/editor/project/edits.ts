import { createStore, promisifyRequest } from 'idb-keyval';
import { isModdedKey } from '../../modules/maps/stand-ins.js';
import { FileError } from '../../tooling/dev-server/protocol.js';

/** A player's text for each path; null where a shipped file has been removed. */
export type Edits = ReadonlyMap<string, string | null>;

const store = createStore('keyval-store', 'keyval');

/** The edits to one built game, in IndexedDB. They are one record, so a change to several files is all or none. */
export class EditStore {
  readonly #key: string;
  /** Version 0.1 went by the address alone. Such a record becomes that of the first game to change it. */
  readonly #unnamedKey: string;
  readonly #offKey: string;

  constructor(base: URL, game: string) {
    this.#unnamedKey = `orrery2d edits ${base.pathname}`;
    this.#key = `${this.#unnamedKey} ${game}`;
    this.#offKey = `orrery2d edits are off ${base.pathname} ${game}`;
  }

  /** A browser may deny storage, as in a frame of another site. The shipped game must still run. */
  async read(): Promise<Edits> {
    try {
      return await store('readonly', async (records) => (await this.#find(records)).edits);
    } catch {
      return new Map();
    }
  }

  /** Whether the player has chosen to play without them. That holds until they are next changed. */
  async areOff(): Promise<boolean> {
    try {
      return (await store('readonly', (records) => promisifyRequest(records.count(this.#offKey)))) > 0;
    } catch {
      return false;
    }
  }

  setOff(areOff: boolean): Promise<void> {
    return store('readwrite', (records) => {
      if (areOff) records.put(true, this.#offKey);
      else records.delete(this.#offKey);
      return promisifyRequest(records.transaction);
    });
  }

  /** No other tab can write between `change` seeing the edits and its result being stored. */
  async change(change: (edits: Map<string, string | null>) => void): Promise<[before: Edits, after: Edits]> {
    try {
      return await store('readwrite', async (records): Promise<[Edits, Edits]> => {
        const { edits: before, key } = await this.#find(records);
        const after = new Map(before);
        change(after);
        records.put(after, this.#key);
        if (key !== this.#key) records.delete(key);
        records.delete(this.#offKey);
        await promisifyRequest(records.transaction);
        return [before, after];
      });
    } catch (cause) {
      if (cause instanceof FileError) throw cause;
      throw new FileError('FAILED', `The browser would not store the edit: ${String(cause)}`, { cause });
    }
  }

  async #find(records: IDBObjectStore): Promise<{ edits: Edits; key: string }> {
    for (const key of [this.#key, this.#unnamedKey]) {
      const edits = (await promisifyRequest(records.get(key))) as Edits | undefined;
      if (edits) return { edits, key };
    }
    return { edits: new Map(), key: this.#key };
  }
}

function pathUnder(base: URL, address: RequestInfo | URL): string | undefined {
  try {
    const url = new URL(address instanceof Request ? address.url : address, document.baseURI);
    if (url.origin !== base.origin || !url.pathname.startsWith(base.pathname)) return undefined;
    return decodeURIComponent(url.pathname.slice(base.pathname.length));
  } catch {
    return undefined;
  }
}

/**
 * Answers the page's fetches of edited files, and gives the `fetch` that still reaches the shipped ones. A service
 * worker would do the same, but needs HTTPS and could replace code, which `import` puts beyond the reach of this.
 */
export function overlayFetch(base: URL, editsFor: (path: string) => Promise<Edits>): typeof fetch {
  const fetchShipped = fetch.bind(globalThis);
  const editOf = async (address: RequestInfo | URL): Promise<string | null | undefined> => {
    const path = pathUnder(base, address);
    return path === undefined ? undefined : (await editsFor(path)).get(path);
  };
  Object.assign(globalThis, { [isModdedKey]: async (url: URL) => typeof (await editOf(url)) === 'string' });
  globalThis.fetch = async (address, options) => {
    const text = await editOf(address);
    if (text === undefined) return fetchShipped(address, options);
    return new Response(text, text === null ? { status: 404, statusText: 'Not Found' } : {});
  };
  return fetchShipped;
}
