import { invalid } from '../bridge/errors.js';
import { isHtml } from '../runtime/assets/load-failures.js';
import { MissingFile, TooLarge, type Bytes, type ReadOptions } from '../runtime/platform.js';

/** A test runner may have put a fake DOM in Node, so this asks about Node itself. */
export const isNode =
  typeof process === 'object' &&
  typeof (process.versions as Partial<NodeJS.ProcessVersions> | undefined)?.node === 'string';

/** Imports by a name that bundlers cannot see, since a page must never be made to fetch it. */
export function importInNode<T>(name: string): Promise<T> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ name) as Promise<T>;
}

/** A URL, or in Node a path, as an absolute URL. */
export async function locate(address: unknown, subject: string): Promise<URL> {
  if (address instanceof URL) return new URL(address);
  if (typeof address !== 'string') throw invalid(subject, 'a URL or a path', address);
  if (!isNode) return new URL(address, typeof document === 'object' ? document.baseURI : location.href);
  if (/^[a-z][a-z+-]+:/i.test(address)) return new URL(address);
  return (await importInNode<typeof import('node:url')>('node:url')).pathToFileURL(address);
}

export async function locateFolder(address: unknown = '.'): Promise<URL> {
  const url = await locate(address, 'assets');
  if (!url.pathname.endsWith('/')) url.pathname += '/';
  return url;
}

async function readFromDisk(url: URL, { maxBytes = Infinity }: ReadOptions): Promise<Bytes> {
  const { readFile, stat } = await importInNode<typeof import('node:fs/promises')>('node:fs/promises');
  try {
    const facts = await stat(url);
    if (!facts.isFile())
      throw new Error(facts.isDirectory() ? 'it is a folder (EISDIR)' : 'it is not a file');
    if (facts.size > maxBytes) throw new TooLarge();
    return new Uint8Array(await readFile(url));
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR')
      throw new MissingFile(`there is no such file (${code})`, { cause });
    throw code === 'EACCES' ? new Error('it may not be read (EACCES)', { cause }) : cause;
  }
}

export async function listFolder(url: URL): Promise<string[] | undefined> {
  if (!isNode || url.protocol !== 'file:') return undefined;
  const { readdir } = await importInNode<typeof import('node:fs/promises')>('node:fs/promises');
  return (await readdir(url, { withFileTypes: true }))
    .filter((entry) => !entry.isDirectory())
    .map(({ name }) => name);
}

/** The stated length may be absent, or that of the compressed body, so the bytes are counted as they come. */
async function readBody(response: Response, { maxBytes = Infinity, onPart }: ReadOptions): Promise<Bytes> {
  const reader = response.body?.getReader();
  const stated = Number(response.headers.get('content-length'));
  let bytes = new Uint8Array();
  let length = 0;
  while (reader) {
    const { value } = stated > maxBytes ? {} : await reader.read();
    const end = length + (value?.length ?? 0);
    if (stated > maxBytes || end > maxBytes) {
      void reader.cancel().catch(() => undefined);
      throw new TooLarge();
    }
    if (!value) break;
    if (end > bytes.length) {
      const before = bytes;
      bytes = new Uint8Array(end <= stated ? stated : Math.min(2 * end, maxBytes));
      bytes.set(before);
    }
    bytes.set(value, length);
    length = end;
    onPart?.(bytes.subarray(0, length), stated);
  }
  return length === bytes.length ? bytes : bytes.slice(0, length);
}

/** Many hosts answer for a missing file with their index page. A file that only holds HTML has its own content type. */
function isIndexPage(url: URL, response: Response, body: Bytes): boolean {
  const mayBePage = !/\.\w+$/.test(url.pathname) || /\.([sx]?html?|php|aspx?|jsp|cgi)$/i.test(url.pathname);
  const type = response.headers.get('content-type') ?? 'text/html';
  return url.protocol.startsWith('http') && !mayBePage && /^text\/html/i.test(type) && isHtml(body);
}

/** A failure's message is only the reason: the caller says which file. */
export async function readUrl(url: URL, options: ReadOptions = {}, allowsPage = false): Promise<Bytes> {
  if (isNode && url.protocol === 'file:') return readFromDisk(url, options);
  const { isRetry = false, signal = null } = options;
  try {
    const response = await fetch(url, { cache: isRetry ? 'reload' : 'default', signal });
    if (response.ok) {
      const body = await readBody(response, options);
      if (!allowsPage && isIndexPage(url, response, body)) throw new MissingFile('an HTML page came instead');
      return body;
    }
    void response.body?.cancel().catch(() => undefined);
    const reason = `the server answered ${String(response.status)} ${response.statusText}`.trim();
    // A storage bucket that may not be listed answers 403 for what it lacks.
    throw [403, 404, 410].includes(response.status) ? new MissingFile(reason) : new Error(reason);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    const detail = error.cause instanceof Error ? error.cause.message : error.message;
    throw new Error(`the connection failed or was blocked (${detail})`, { cause: error });
  }
}
