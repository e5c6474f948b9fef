import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type ServerOptions, type WebSocket } from 'ws';
import { maxMessageBytes, messageRate } from '../../protocol/limits.js';
import { realTimers, type Timers } from '../../protocol/timers.js';
import { TokenBucket } from '../../protocol/token-bucket.js';
import type { Connection, Socket } from '../relay.js';

/** A socket that is silent for a round is pinged. Browsers answer that even while a tab's timers are throttled. */
const roundTime = 2500;
const maxSilentRounds = 4;
/** With more than this still to send, a socket is cut off rather than closed in good order. */
const maxPartingBytes = 256 * 1024;

/** A socket gives way to the others after so many bytes, counting some more for each message. */
const turnBytes = 32 * 1024;
const bytesPerMessage = 100;
/** One that floods on after it has been closed is read once in so many milliseconds. */
const floodStep = 100;

const options = {
  noServer: true,
  clientTracking: false,
  perMessageDeflate: false,
  // Room to tell a message that is somewhat too large why it is refused.
  maxPayload: 4 * maxMessageBytes,
  maxFragments: 256,
  closeTimeout: 2000,
} as ServerOptions;

class RelaySocket implements Socket {
  readonly #socket: WebSocket;

  constructor(socket: WebSocket) {
    this.#socket = socket;
  }

  get bufferedAmount(): number {
    return this.#socket.bufferedAmount;
  }

  send(data: string | Uint8Array): void {
    // A copy comes from Node's pool, where a view would give each small message an allocation outside the heap.
    this.#socket.send(typeof data === 'string' ? data : Buffer.from(data));
  }

  close(): void {
    if (this.bufferedAmount > maxPartingBytes) this.#socket.terminate();
    else this.#socket.close();
  }
}

/** Node would otherwise read two megabytes of one socket before it turned to the next. */
function giveWay(socket: WebSocket): void {
  if (socket.isPaused) return;
  socket.pause();
  if (socket.readyState === socket.OPEN) setImmediate(() => socket.resume());
  else setTimeout(() => socket.resume(), floodStep);
}

/** Makes HTTP upgrades into a relay's sockets, and cuts off those that have gone silent. */
export class WebSockets {
  readonly #server = new WebSocketServer(options);
  readonly #timers: Timers;
  readonly #open = new Map<WebSocket, { silentRounds: number }>();
  #cancelRound: () => void;

  constructor(timers = realTimers) {
    this.#timers = timers;
    this.#cancelRound = timers.after(roundTime, this.#round);
  }

  /** `accept` is a relay's, or something that stands between. */
  upgrade(
    message: IncomingMessage,
    stream: Duplex,
    head: Buffer,
    accept: (socket: Socket) => Connection,
  ): void {
    this.#server.handleUpgrade(message, stream, head, (socket) =>
      this.#attach(socket, accept(new RelaySocket(socket))),
    );
  }

  /** Close the relay first, so that its players are told in good order. */
  close(): void {
    this.#cancelRound();
    this.#server.close();
    for (const socket of this.#open.keys()) socket.terminate();
  }

  #attach(socket: WebSocket, connection: Connection): void {
    const state = { silentRounds: 0 };
    this.#open.set(socket, state);
    // The relay never sees these, and each ping costs an answer.
    const controls = new TokenBucket(messageRate, this.#timers.now());
    const onControl = (): void => {
      state.silentRounds = 0;
      if (!controls.take(1, this.#timers.now())) socket.terminate();
    };
    socket.on('ping', onControl).on('pong', onControl);
    let taken = 0;
    socket.on('message', (data: Buffer, isBinary) => {
      state.silentRounds = 0;
      taken += data.length + bytesPerMessage;
      if (taken > turnBytes) {
        taken = 0;
        giveWay(socket);
      }
      connection.receive(isBinary ? data : data.toString());
    });
    socket.on('error', ({ code }: NodeJS.ErrnoException) => {
      // What ws would not even read is a bad message too, and an empty one stands for it.
      if (code?.startsWith('WS_ERR')) connection.receive(new Uint8Array());
    });
    socket.on('close', () => {
      this.#open.delete(socket);
      connection.closed();
    });
  }

  /** It counts rounds, not time, so that a pause of this process is not taken for everyone's silence. */
  readonly #round = (): void => {
    this.#cancelRound = this.#timers.after(roundTime, this.#round);
    for (const [socket, state] of this.#open) {
      if (++state.silentRounds > maxSilentRounds) socket.terminate();
      else if (state.silentRounds > 1) socket.ping();
    }
  };
}
