// Players for the relay's benchmark: they post as a game does, and time each post to the other player.

import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { ByteWriter } from '../../web/protocol/bytes.js';
import { readReply, type Hello } from '../../web/protocol/control.js';
import { readFrame, writeEvent, type Frame } from '../../web/protocol/frames.js';
import { protocolVersion } from '../../web/protocol/limits.js';
import { readEntries, writePost } from '../../web/protocol/posts.js';
import { Failure } from '../support/failure.js';

const tickTime = 1000 / 60;
/** A player posts every second tick, and at once when its input changes: about 40 times a second in all. */
const changeChance = 0.5;

export interface Tally {
  /** Milliseconds from a post's sending to its arrival at the other player, sorted in the end. */
  delays: number[];
  posts: number;
  bytesUp: number;
  bytesDown: number;
  messagesDown: number;
}

const emptyTally = (): Tally => ({ delays: [], posts: 0, bytesUp: 0, bytesDown: 0, messagesDown: 0 });

/** A stick and the pointer have moved. */
function typicalFrame(): Frame {
  const out = new ByteWriter();
  writeEvent(out, { kind: 'signal', name: 3, state: 1, value: 0.75 });
  writeEvent(out, { kind: 'pointer', x: 400.5, y: 300.25, isPresent: true });
  return readFrame(out.finish());
}

interface Player {
  readonly socket: WebSocket;
  /** When it sent each post that the other has yet to get. */
  readonly sentAt: number[];
  dueAt: number;
  tick: number;
  postedTo: number;
}

export class Crowd {
  readonly #players: Player[] = [];
  readonly #frame = typicalFrame();
  #tally = emptyTally();
  #timer: NodeJS.Timeout | undefined;

  /** With two relays, the players of a room are on different ones. */
  static async gather(urls: string[], rooms: number): Promise<Crowd> {
    const crowd = new Crowd();
    for (let room = 0; room < rooms; room++) {
      const first = await crowd.#join(urls[0] ?? '', room);
      const second = await crowd.#join(urls.at(-1) ?? '', room);
      crowd.#listen(first, second, 2);
      crowd.#listen(second, first, 1);
    }
    for (const player of crowd.#players) player.dueAt = performance.now() + Math.random() * tickTime;
    crowd.#timer = setInterval(() => crowd.#play(), 1);
    return crowd;
  }

  async record(time: number): Promise<Tally> {
    const tally = (this.#tally = emptyTally());
    await sleep(time);
    this.#tally = emptyTally();
    if (
      this.#players.some(({ socket, sentAt }) => socket.readyState !== WebSocket.OPEN || sentAt.length > 40)
    )
      throw new Failure('A player was closed, or is over a second behind.');
    tally.delays.sort((a, b) => a - b);
    return tally;
  }

  close(): void {
    clearInterval(this.#timer);
    for (const { socket } of this.#players) socket.terminate();
  }

  async #join(url: string, room: number): Promise<Player> {
    const socket = new WebSocket(url, { perMessageDeflate: false });
    await once(socket, 'open');
    const terms = { protocol: protocolVersion, build: 'bench', max: 2, create: true, watch: false };
    socket.send(JSON.stringify({ type: 'hello', room: `room ${room}`, ...terms } satisfies Hello));
    const reply = readReply(String((await once(socket, 'message'))[0]));
    if (reply.type === 'refusal') throw new Failure(reply.reason);
    // Ten minutes into a match, as ticks take more bytes by then.
    const player = { socket, sentAt: [], dueAt: Infinity, tick: 36_000, postedTo: 36_000 };
    this.#players.push(player);
    return player;
  }

  #listen({ socket }: Player, other: Player, otherSeat: number): void {
    socket.on('message', (data: Buffer, isBinary) => {
      if (!isBinary) return;
      const now = performance.now();
      this.#tally.messagesDown++;
      this.#tally.bytesDown += data.length;
      for (const { seat } of readEntries(data))
        if (seat === otherSeat) this.#tally.delays.push(now - (other.sentAt.shift() ?? NaN));
    });
  }

  #play(): void {
    const now = performance.now();
    for (const player of this.#players) {
      if (player.dueAt > now) continue;
      // Ticks that a pause has missed are skipped, which shows in the rate of posts.
      player.dueAt += tickTime * Math.ceil((now - player.dueAt) / tickTime);
      const hasChanged = Math.random() < changeChance;
      if (++player.tick - player.postedTo < 2 && !hasChanged) continue;
      const frames = new Map(hasChanged ? [[player.tick - 1, this.#frame]] : []);
      const post = writePost({ kind: 'input', run: { from: player.postedTo, to: player.tick, frames } });
      player.postedTo = player.tick;
      this.#tally.posts++;
      this.#tally.bytesUp += post.length;
      player.sentAt.push(performance.now());
      player.socket.send(Buffer.from(post));
    }
  }
}
