import { isTiledProject } from '../../modules/maps/tiled-projects.js';
import {
  FileError,
  metaNames,
  urlIn,
  type CallReply,
  type Change,
  type Inventory,
  type FileApi,
  type Notice,
} from './protocol.js';

const reconnectMilliseconds = 1000;

export function readMeta(key: keyof typeof metaNames, page: Document = document): string | undefined {
  return page.querySelector<HTMLMetaElement>(`meta[name="${metaNames[key]}"]`)?.content;
}

/** The address of the game's folder, ending in a slash. */
export const rootOfPage = (): URL => new URL(readMeta('root') ?? './', location.href);

/** A project's id is a list of marks. Two ids name the same project if they share one. */
export const isSameProject = (one: string, other: string): boolean =>
  one.split(' ').some((mark) => other.split(' ').includes(mark));

function changesBetween(old: Inventory | undefined, next: Inventory): Change[] {
  const [before, after] = [new Map(Object.entries(old?.stamps ?? {})), new Map(Object.entries(next.stamps))];
  const modules = new Set([...(old?.modules ?? []), ...next.modules]);
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .map((path) => ({
      path,
      kind: !after.has(path) ? 'removed' : before.has(path) ? 'changed' : 'added',
      isModule: modules.has(path),
    }));
}

/** Keeps the page's list of Tiled projects true, as they come and go. */
function noteTiledProjects(changes: readonly Change[]): void {
  const meta = document.querySelector<HTMLMetaElement>(`meta[name="${metaNames.tiledProjects}"]`);
  if (!meta) return;
  const urls = new Set(
    (JSON.parse(meta.content) as string[]).map((path) => new URL(path, location.href).href),
  );
  for (const { path, kind } of changes.filter((change) => isTiledProject(change.path)))
    urls[kind === 'removed' ? 'delete' : 'add'](urlIn(rootOfPage(), path).href);
  meta.content = JSON.stringify([...urls]);
}

/**
 * A page's connection to the development server. It reconnects after the server restarts, and then reports
 * the changes that it missed.
 */
export class Connection {
  /** The server's functions, called as if they were local. They fail with a FileError. */
  readonly fileApi: FileApi = {
    listDir: (path = '') => this.#call('listDir', path),
    listTree: () => this.#call('listTree'),
    readFile: (path) => this.#call('readFile', path),
    readFiles: (paths) => this.#call('readFiles', paths),
    saveFile: (path, text, options = {}) => this.#call('saveFile', path, text, options),
    saveBytes: (path, base64, options = {}) => this.#call('saveBytes', path, base64, options),
    rename: (from, to) => this.#call('rename', from, to),
    remove: (path) => this.#call('remove', path),
    perform: (operations) => this.#call('perform', operations),
  };
  readonly #root = rootOfPage();
  readonly #listeners = new Set<(notice: Notice) => void>();
  readonly #statusListeners = new Set<(isOnline: boolean) => void>();
  #token = readMeta('token') ?? '';
  #isOnline = true;
  #wasAway = false;
  #inventory: Inventory | undefined;

  /** Resolves once no change can be missed, or the server has proved to be away. */
  listen(): Promise<void> {
    const address = new URL(`call?token=${this.#token}&inventory`, this.#root);
    const socket = new WebSocket(address.href.replace(/^http/, 'ws'));
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as Notice | Inventory;
      if (message.type === 'inventory') this.#takeStock(message);
      else this.#tell(message);
    };
    return new Promise((resolve) => {
      socket.onopen = () => resolve();
      socket.onclose = () => {
        resolve();
        this.#wasAway = true;
        this.#setOnline(false);
        setTimeout(() => void this.#renewToken().then(() => this.listen()), reconnectMilliseconds);
      };
    });
  }

  /** Gives the function that stops listening. */
  onNotice(listener: (notice: Notice) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Tells when the server goes and comes back, and at once if it is away now. Gives the function that stops it. */
  onStatus(listener: (isOnline: boolean) => void): () => void {
    this.#statusListeners.add(listener);
    if (!this.#isOnline) listener(false);
    return () => this.#statusListeners.delete(listener);
  }

  #tell(notice: Notice): void {
    if (notice.type === 'files') noteTiledProjects(notice.changes);
    for (const listener of [...this.#listeners]) listener(notice);
  }

  #setOnline(isOnline: boolean): void {
    if (isOnline === this.#isOnline) return;
    this.#isOnline = isOnline;
    for (const listener of [...this.#statusListeners]) listener(isOnline);
  }

  /** A change from before the server stopped may be reported twice, which only costs a reload. */
  #takeStock(inventory: Inventory): void {
    const changes = this.#wasAway ? changesBetween(this.#inventory, inventory) : [];
    this.#inventory = inventory;
    this.#setOnline(true);
    if (changes.length > 0) this.#tell({ type: 'files', changes });
  }

  /**
   * Fetches the token of a restarted server. Gives false if another game has taken the port, since that must
   * not get our saves.
   */
  async #renewToken(): Promise<boolean> {
    const html = await fetch(location.href).then(
      (response) => response.text(),
      () => '',
    );
    const page = new DOMParser().parseFromString(html, 'text/html');
    const id = readMeta('id', page);
    if (id !== undefined && !isSameProject(id, readMeta('id') ?? '')) return false;
    this.#token = readMeta('token', page) ?? this.#token;
    return true;
  }

  async #post(body: string): Promise<Response> {
    const headers = { 'Content-Type': 'application/json', Authorization: `Bearer ${this.#token}` };
    return fetch(new URL('call', this.#root), { method: 'POST', headers, body }).catch((cause: unknown) => {
      throw new FileError('OFFLINE', 'The server does not answer. Is orrery2d dev still running?', { cause });
    });
  }

  async #call<Method extends keyof FileApi>(
    method: Method,
    ...args: Parameters<FileApi[Method]>
  ): Promise<Awaited<ReturnType<FileApi[Method]>>> {
    const body = JSON.stringify({ method, args });
    let response = await this.#post(body);
    if (response.status === 401) {
      if (!(await this.#renewToken()))
        throw new FileError(
          'OFFLINE',
          'Another game is served at this address now. Serve this one here again.',
        );
      response = await this.#post(body);
    }
    const reply = (await response.json()) as CallReply;
    if ('error' in reply) throw new FileError(reply.error.code, reply.error.message);
    return reply.result as Awaited<ReturnType<FileApi[Method]>>;
  }
}
