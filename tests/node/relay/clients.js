// Players as the relay's tests need them: they keep all that they are sent.

import { once } from 'node:events';
import { WebSocket } from 'ws';
import { importScript } from '../../support/scripts.js';

export const importWeb = (path) => importScript(`../web/${path}`);

const { readReply } = await importWeb('protocol/control.ts');
export const { readEntries, readPost, writePost } = await importWeb('protocol/posts.ts');

export const hello = (fields) => ({
  type: 'hello',
  protocol: 1,
  build: 'one',
  max: 4,
  create: true,
  watch: false,
  ...fields,
});

/** Input that a test can tell by its number. */
export const input = (number) =>
  writePost({ kind: 'input', run: { from: number, to: number + 1, frames: new Map() } });
export const letter = (to, json) => writePost({ kind: 'letter', to, letter: { type: 'signal', json } });
export const piece = (to, length) =>
  writePost({
    kind: 'piece',
    to,
    piece: { purpose: 'state', length, offset: 0, bytes: new Uint8Array(length) },
  });

/** `[1 2* 3?]` lists members, of whom 2 is ready and 3 has dropped. `2:7` is seat 2's input number 7. */
function describe({ seat, post: bytes }) {
  const post = readPost(bytes);
  if (post.kind === 'members') {
    const names = post.members.map(
      (each) => `${each.seat}${each.isReady ? '*' : ''}${each.isConnected ? '' : '?'}`,
    );
    return `${seat || ''}[${names.join(' ')}]`;
  }
  return `${seat}:${post.run?.from ?? post.letter?.json ?? post.notice?.type ?? post.kind}`;
}

export class Client {
  replies = [];
  /** What `describe` says of each entry, and its position. */
  log = [];
  positions = [];
  /** How many messages those came in. */
  batches = 0;
  isClosed = false;

  constructor(write) {
    this.write = write;
  }

  get welcome() {
    return this.replies.find(({ type }) => type === 'welcome');
  }

  get refusal() {
    return this.replies.find(({ type }) => type === 'refusal');
  }

  /** Its seat, or why it has none. */
  get outcome() {
    return this.refusal?.code ?? this.welcome?.seat;
  }

  get members() {
    return this.log.findLast((line) => line.startsWith('['));
  }

  get relays() {
    return this.replies.findLast(({ type }) => type === 'relays')?.addresses;
  }

  /** The fields of a hello that takes its seat again, and goes on where it was. */
  get claim() {
    return { room: this.welcome.room, ticket: this.welcome.ticket, after: this.positions.at(-1) };
  }

  send(...messages) {
    for (const each of messages)
      this.write(typeof each === 'string' || each instanceof Uint8Array ? each : JSON.stringify(each));
    return this;
  }

  hear(data) {
    if (typeof data === 'string') return void this.replies.push(readReply(data));
    this.batches++;
    for (const entry of readEntries(data)) {
      this.log.push(this.welcome ? describe(entry) : 'before the welcome');
      this.positions.push(entry.position);
    }
  }
}

/** A client on a real WebSocket, which closes when the test ends. */
export async function dial(t, url, options) {
  const socket = new WebSocket(url, options);
  t.after(() => socket.terminate());
  const client = Object.assign(new Client((data) => socket.send(data)), { socket });
  socket.on('message', (data, isBinary) => client.hear(isBinary ? data : String(data)));
  socket.on('close', () => (client.isClosed = true)).on('error', () => {});
  await once(socket, 'open');
  return client;
}

export async function until(isMet) {
  for (const deadline = Date.now() + 30_000; !(await isMet());) {
    if (Date.now() > deadline) throw new Error(`It never came to ${isMet}`);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

/** Says hello on a real WebSocket, and waits for its first entry or to be closed. */
export async function enter(t, url, fields, options) {
  const client = (await dial(t, url, options)).send(hello(fields));
  await until(() => client.isClosed || (fields?.after ? client.welcome : client.log.length > 0));
  return client;
}
