// Relays in this process, with fake sockets and a clock that the test moves.

import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Client, hello, importWeb } from './clients.js';

const { Relay } = await importWeb('relay/relay.ts');
const { MemoryStore } = await importWeb('relay/memory-store.ts');

export class Clock {
  time = 0;
  #timers = new Set();

  now = () => this.time;

  after = (delay, run) => {
    const timer = { at: this.time + delay, run };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  };

  get pending() {
    return this.#timers.size;
  }

  async advance(time, settle = nextTurn) {
    const end = this.time + time;
    for (;;) {
      await settle();
      const next = Math.min(...[...this.#timers].map(({ at }) => at));
      if (next > end) return void (this.time = end);
      this.time = next;
      for (const timer of [...this.#timers]) if (timer.at === next && this.#timers.delete(timer)) timer.run();
    }
  }
}

class World {
  clock = new Clock();
  relays = [];
  stores = [];
  /** What the relays have reported. A test that expects any takes them out. */
  errors = [];
  /** Relays that are cut off from the store. */
  cut = new Set();
  #calls = new Set();
  #callCount = 0;

  addRelay(store, options) {
    const index = this.stores.push(store) - 1;
    const call = (method, args) => {
      if (method === 'follow') return store.follow(...args);
      if (this.cut.has(index)) return Promise.reject(new Error('cut off'));
      const result = store[method](...args);
      const settled = result.catch(() => {}).then(() => this.#calls.delete(settled));
      this.#calls.add(settled);
      this.#callCount++;
      return result;
    };
    const watched = new Proxy(
      {},
      {
        get:
          (_, method) =>
          (...args) =>
            call(method, args),
      },
    );
    const report = (error) => this.cut.has(index) || this.errors.push(error);
    this.relays.push(new Relay({ store: watched, timers: this.clock, report, ...options }));
  }

  /** Until the stores have answered everything, and announced every entry. */
  settle = async () => {
    for (let seen = -1; seen !== this.#callCount || this.#calls.size > 0;) {
      seen = this.#callCount;
      await Promise.all(this.#calls);
      // The first may have been under way already.
      for (let round = 0; round < 2; round++)
        await Promise.all(this.stores.map((store) => store.isReachable?.()));
      await nextTurn();
    }
  };

  /** By default long enough for echoes. */
  pass(time = 40) {
    return this.clock.advance(time, this.settle);
  }

  connect({ relay = 0, address, isLocal } = {}) {
    const client = new Client((data) => connection.receive(data));
    client.socket = {
      send: (data) => client.hear(data),
      close: () => (client.isClosed = true),
      bufferedAmount: 0,
    };
    const connection = this.relays[relay % this.relays.length].accept(client.socket, address, isLocal);
    client.drop = () => connection.closed();
    return client;
  }

  /** In the room "den", unless told otherwise. */
  async join({ relay, address, isLocal, ...fields } = {}) {
    const client = this.connect({ relay, address, isLocal }).send(hello({ room: 'den', ...fields }));
    await this.settle();
    return client;
  }

  /** Players on each relay in turn, with their logs emptied. */
  async gather(count, fields) {
    const clients = [];
    for (let relay = 0; relay < count; relay++) clients.push(await this.join({ relay, ...fields }));
    for (const client of clients) client.log.length = 0;
    return clients;
  }

  async close() {
    await Promise.all(this.relays.map((relay) => relay.close()));
    for (const store of this.stores) store.close?.();
    assert.deepEqual(this.errors, []);
  }
}

/** `options` are a relay's, or a list with those of each. */
export async function openWorld(t, options, storeFor) {
  const world = new World();
  const memory = new MemoryStore(world.clock);
  for (const each of [options].flat()) world.addRelay((await storeFor?.(world.clock)) ?? memory, each);
  t.after(() => world.close());
  await world.settle();
  return world;
}
