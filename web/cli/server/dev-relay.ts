import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import { arrivalTimes, type Conditions } from '../../protocol/conditions.js';
import { WebSockets } from '../../relay/node/web-sockets.js';
import { Relay, type Connection, type Socket } from '../../relay/relay.js';
import type { Request } from './http.js';

const perfect: Conditions = { delay: 0, jitter: 0, loss: 0 };
const worst: Conditions = { delay: 2000, jitter: 2000, loss: 0.9 };

function readConditions(text: string): Conditions | undefined {
  try {
    const { delay, jitter, loss } = JSON.parse(text) as Conditions;
    const read = { delay, jitter, loss };
    const fits = ([key, value]: [string, unknown]): boolean =>
      typeof value === 'number' && value >= 0 && value <= worst[key as keyof Conditions];
    return Object.entries(read).every(fits) ? read : undefined;
  } catch {
    return undefined;
  }
}

/** Runs each delivery when its message would arrive. Timers alone would not keep them in order. */
function slowStream(conditions: Conditions): (deliver: () => void) => void {
  const arrivalOf = arrivalTimes(conditions, Math.random);
  const queue: { readonly at: number; readonly deliver: () => void }[] = [];
  let timer: NodeJS.Timeout | undefined;
  const drain = (): void => {
    clearTimeout(timer);
    while (queue[0] && queue[0].at <= performance.now()) queue.shift()?.deliver();
    if (queue[0]) timer = setTimeout(drain, queue[0].at - performance.now()).unref();
  };
  return (deliver) => {
    queue.push({ at: arrivalOf(performance.now()), deliver });
    if (queue.length === 1) drain();
  };
}

/** The relay beside a game's page. A socket at `relay?network=NAME` is as bad as the page `players/` of that name says. */
export class DevRelay {
  readonly #relay = new Relay({ defer: setImmediate });
  readonly #sockets = new WebSockets();
  readonly #pages = new WebSocketServer({ noServer: true, maxPayload: 1024 });
  /** Each is kept for as long as a socket has its name. */
  readonly #networks = new Map<string, { readonly conditions: Conditions; users: number }>();

  acceptPlayer({ message, query }: Request, stream: Duplex, head: Buffer): void {
    const name = query.get('network');
    this.#sockets.upgrade(message, stream, head, (socket) =>
      name === null
        ? this.#relay.accept(socket)
        : this.#acceptSlowly(socket, this.#conditionsOf(name, stream)),
    );
  }

  /** Each message from the page is the JSON of its network's conditions. */
  acceptSliders({ message, query }: Request, stream: Duplex, head: Buffer): void {
    this.#pages.handleUpgrade(message, stream, head, (page) => {
      const conditions = this.#conditionsOf(query.get('network') ?? '', stream);
      page.on('error', () => page.terminate());
      page.on('message', (data: Buffer) => {
        const read = readConditions(data.toString());
        if (read) Object.assign(conditions, read);
        else page.close(1008, 'Send delay, jitter and loss, each in its range.');
      });
    });
  }

  async close(): Promise<void> {
    await this.#relay.close();
    this.#sockets.close();
    this.#pages.close();
    for (const page of this.#pages.clients) page.terminate();
  }

  #conditionsOf(name: string, user: Duplex): Conditions {
    const network = this.#networks.get(name) ?? { conditions: { ...perfect }, users: 0 };
    this.#networks.set(name, network);
    network.users++;
    user.once('close', () => --network.users === 0 && this.#networks.delete(name));
    return network.conditions;
  }

  #acceptSlowly(socket: Socket, conditions: Conditions): Connection {
    const [up, down] = [slowStream(conditions), slowStream(conditions)];
    const connection = this.#relay.accept({
      send: (data) => down(() => socket.send(data)),
      close: () => down(() => socket.close()),
    });
    return {
      receive: (data) => up(() => connection.receive(data)),
      closed: () => up(() => connection.closed()),
    };
  }
}
