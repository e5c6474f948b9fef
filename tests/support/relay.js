import { importScript } from './scripts.js';

const { launchRedis, launchRelay } = await importScript('server/relay-processes.ts');

/** Runs `orrery2d relay` until the test ends. `kill(signal)` ends it sooner, by default as `kill -9` does. */
export async function startRelay(t, args = []) {
  const relay = await launchRelay(args);
  t.after(() => relay.kill());
  return relay;
}

/** Runs an empty Redis on loopback until the test ends, and gives its URL. */
export async function startRedis(t) {
  const redis = await launchRedis();
  t.after(() => redis.kill());
  return redis.url;
}
