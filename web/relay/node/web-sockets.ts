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

const options = {
  noServer: true,
  clientTracking: false,
  // Room to tell a message that is somewhat too large why it is refused.
  maxPayload: 4 * maxMessageBytes,
  maxFragments: 256,
  closeTimeout: 2000,
} as ServerOptions;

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
    this.#server.handleUpgrade(message, stream, head, (socket) => this.#attach(socket, accept));
  }

  /** Close the relay first, so that its players are told in good order. */
  close(): void {
    this.#cancelRound();
    this.#server.close();
    for (const socket of this.#open.keys()) socket.terminate();
  }

  #attach(socket: WebSocket, accept: (socket: Socket) => Connection): void {
    const state = { silentRounds: 0 };
    this.#open.set(socket, state);
    const connection = accept({
      send: (data) => socket.send(data),
      close: () => (socket.bufferedAmount > maxPartingBytes ? socket.terminate() : socket.close()),
      get bufferedAmount() {
        return socket.bufferedAmount;
      },
    });
    // The relay never sees these, and each ping costs an answer.
    const controls = new TokenBucket(messageRate, this.#timers.now());
    const onControl = (): void => {
      state.silentRounds = 0;
      if (!controls.take(1, this.#timers.now())) socket.terminate();
    };
    socket.on('ping', onControl).on('pong', onControl);
    socket.on('message', (data: Buffer, isBinary) => {
      state.silentRounds = 0;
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
