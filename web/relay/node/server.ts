import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { defaultLimits, type Limits } from '../limits.js';
import { Relay } from '../relay.js';
import { addressOf, isAllowed, isDirect } from './callers.js';
import type { RedisStore } from './redis-store.js';
import { WebSockets } from './web-sockets.js';

export interface ServerOptions {
  readonly host: string;
  readonly port: number;
  readonly redis: string | undefined;
  readonly advertise: string | undefined;
  /** With none, pages of any origin may connect. */
  readonly origins: readonly string[];
  /** How many trusted proxies stand in front. */
  readonly proxies: number;
  readonly limits: Partial<Limits>;
  readonly report: (error: unknown) => void;
}

export interface RunningRelay {
  /** Such as `ws://127.0.0.1:8787`. */
  readonly url: string;
  close(): Promise<void>;
}

/** Beyond the relay's limit, so that it can still refuse in words and answer its health check. */
const spareConnections = 1000;

async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen({ host, port, backlog: 4096 }), 'listening');
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code === 'EADDRINUSE' ? 'it is in use.' : message;
    throw new Error(`Could not listen on port ${port} of ${host}: ${reason}`, { cause });
  }
  return `${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`.toLowerCase();
}

async function answer({ url }: IncomingMessage, response: ServerResponse, store?: RedisStore): Promise<void> {
  // A Redis that hangs may take longer to give up on than a caller has for its request.
  response.socket?.setTimeout(0);
  let [status, text] = [426, 'This is a relay for Orrery games. Connect with a WebSocket.'];
  if (url?.split('?')[0] === '/health')
    [status, text] = !store || (await store.isReachable()) ? [200, 'ok'] : [503, 'Redis cannot be reached.'];
  const upgrade = status === 426 ? { Upgrade: 'websocket' } : {};
  response.writeHead(status, { 'Content-Type': 'text/plain', 'Cache-Control': 'no-store', ...upgrade });
  response.end(`${text}\n`);
}

/** Runs a relay on a port of its own. */
export async function serveRelay(options: ServerOptions): Promise<RunningRelay> {
  const { redis, advertise, origins, proxies, report } = options;
  const limits = { ...defaultLimits, ...options.limits };
  // Only now, so that no other command waits for the client's code.
  const store =
    redis === undefined ? undefined : await (await import('./redis-store.js')).RedisStore.connect(redis);
  const { helloTime } = limits;
  const server = createServer(
    { headersTimeout: helloTime, requestTimeout: helloTime, connectionsCheckingInterval: 1000 },
    (message, response) => void answer(message, response, store),
  );
  server.maxConnections = limits.connections + spareConnections;
  // Node's other timeouts do not cover a connection that sends nothing at all.
  server.timeout = helloTime;
  const host = await listen(server, options.host, options.port).catch((error: unknown) => {
    store?.close();
    throw error;
  });
  const url = `ws://${host}`;
  const advert = { address: advertise ?? url, isLocal: advertise === undefined };
  const relay = new Relay({ store, limits, advert, report, defer: setImmediate });
  const sockets = new WebSockets();
  server.on('error', report).on('upgrade', (message: IncomingMessage, stream: Duplex, head: Buffer) => {
    if (isAllowed(message, origins)) {
      const [address, isLocal] = [addressOf(message, proxies), isDirect(message, host)];
      sockets.upgrade(message, stream, head, (socket) => relay.accept(socket, address, isLocal));
    } else {
      stream.on('error', () => stream.destroy());
      stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => stream.destroy());
    }
  });
  return {
    url,
    async close() {
      const closed = once(server.close(), 'close');
      await relay.close();
      sockets.close();
      server.closeAllConnections();
      store?.close();
      await closed;
    },
  };
}
