import type { IncomingMessage } from 'node:http';
import { reasonOf } from '../../bridge/errors.js';
import {
  encodings,
  FileError,
  type CallReply,
  type FileErrorCode,
  type FileApi,
  type Operation,
} from '../../tooling/dev-server/protocol.js';
import { maxTextBytes } from './folder.js';
import type { Reply } from './http.js';

const statuses: Record<FileErrorCode, number> = {
  INVALID: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  TOO_LARGE: 413,
  FAILED: 500,
  OFFLINE: 503,
};

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === 'string';
// Node would skip what is not base64, and so write a damaged file.
const isBase64: Check = (value) =>
  typeof value === 'string' && Buffer.from(value, 'base64').toString('base64') === value;
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
// A misspelt ifVersion must not turn into a save that overwrites anything.
const isSaveOptions: Check = (value) =>
  value instanceof Object &&
  Object.entries(value).every(
    ([key, version]) => key === 'ifVersion' && (version === null || isText(version)),
  );
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);

const inTrash = {
  path: isText,
  slot: (value: unknown) => typeof value === 'string' && /^\w[\w-]{0,63}$/.test(value),
};
const operations: Record<Operation['type'], Record<string, Check>> = {
  move: { from: isText, to: isText },
  rewrite: {
    path: isText,
    text: isText,
    version: isText,
    encoding: (value) => encodings.some((each) => each === value),
  },
  makeFolder: { path: isText },
  removeFolder: { path: isText },
  trash: inTrash,
  restore: inTrash,
};

function isOperation(value: unknown): boolean {
  const given = Object(value) as Record<string, unknown>;
  const [, checks] = Object.entries(operations).find(([type]) => type === given.type) ?? [];
  return !!checks && Object.entries(checks).every(([key, check]) => check(given[key]));
}

const signatures: Record<keyof FileApi, Record<string, Check>> = {
  listDir: { 'path?': optional(isText) },
  listTree: {},
  readFile: { path: isText },
  readFiles: { paths: listOf(isText) },
  saveFile: { path: isText, text: isText, '{ifVersion}?': optional(isSaveOptions) },
  saveBytes: { path: isText, base64: isBase64, '{ifVersion}?': optional(isSaveOptions) },
  rename: { from: isText, to: isText },
  remove: { path: isText },
  perform: { operations: listOf(isOperation) },
};

const json = (status: number, reply: CallReply): Reply => ({
  status,
  type: 'application/json',
  body: JSON.stringify(reply),
});

export function failedCall(error: unknown): Reply {
  const code = error instanceof FileError ? error.code : 'FAILED';
  return json(statuses[code], { error: { code, message: reasonOf(error) } });
}

async function readBody(message: IncomingMessage): Promise<string> {
  const tooLarge = new FileError('TOO_LARGE', 'A request may be at most 64 MiB.');
  if (Number(message.headers['content-length']) > maxTextBytes) throw tooLarge;
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of message.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((length += chunk.length) > maxTextBytes) break;
    chunks.push(chunk);
  }
  if (length <= maxTextBytes) return Buffer.concat(chunks).toString();
  // The rest is thrown away, since a client that is still sending does not read the answer.
  message.resume();
  throw tooLarge;
}

function parseCall(body: string): [keyof FileApi, unknown[]] {
  let call: { method?: unknown; args?: unknown };
  try {
    call = Object(JSON.parse(body)) as typeof call;
  } catch {
    throw new FileError('INVALID', 'A call must be JSON: {"method": name, "args": [...]}.');
  }
  const { method, args = [] } = call;
  if (typeof method !== 'string' || !Object.hasOwn(signatures, method))
    throw new FileError('INVALID', `The method must be one of ${Object.keys(signatures).join(', ')}.`);
  const signature = signatures[method as keyof FileApi];
  const checks = Object.values(signature);
  if (!Array.isArray(args) || args.length > checks.length || !checks.every((check, at) => check(args[at])))
    throw new FileError(
      'INVALID',
      `The arguments do not fit ${method}(${Object.keys(signature).join(', ')}).`,
    );
  return [method as keyof FileApi, args];
}

/** Answers `POST /call`, whose sender has shown its token. */
export async function answerCall(message: IncomingMessage, fileApi: FileApi): Promise<Reply> {
  try {
    const [method, args] = parseCall(await readBody(message));
    return json(200, {
      result: await (fileApi[method] as (...given: unknown[]) => Promise<unknown>)(...args),
    });
  } catch (error) {
    return failedCall(error);
  }
}
