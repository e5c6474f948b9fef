import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A TCP proxy on loopback in front of a relay, until the test ends. */
export async function startProxy(t, relayUrl) {
  const sockets = new Set();
  let isCut = false;
  /** What has been held back, while that is on. */
  let held;
  const server = createServer({ noDelay: true }, (near) => {
    if (isCut) return near.destroy();
    const far = connect({ host: '127.0.0.1', port: Number(new URL(relayUrl).port), noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('data', (bytes) => (held ? held.push(() => to.write(bytes)) : to.write(bytes)));
      from.on('error', () => from.destroy());
      from.on('close', () => sockets.delete(from) && to.destroy());
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  t.after(() => {
    cut();
    server.close();
  });
  return {
    url: `ws://127.0.0.1:${server.address().port}`,
    /** Ends its connections, and refuses new ones. */
    cut,
    /** Keeps its connections, and passes nothing on. */
    hold: () => void (held ??= []),
    restore() {
      for (const pass of held ?? []) pass();
      [isCut, held] = [false, undefined];
    },
  };
}
