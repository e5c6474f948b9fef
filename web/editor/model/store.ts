import { useSyncExternalStore } from 'react';
import { recall, remember } from '../storage.js';

/** A value that tells its subscribers when it is replaced. */
export class Store<T> {
  #value: T;
  readonly #listeners = new Set<() => void>();

  constructor(value: T) {
    this.#value = value;
  }

  readonly get = (): T => this.#value;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  set(value: T): void {
    if (Object.is(value, this.#value)) return;
    this.#value = value;
    for (const listener of [...this.#listeners]) listener();
  }
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** Settings that outlast the page. */
export function preferences<T extends object>(key: string, defaults: T): Store<T> {
  const store = new Store<T>({ ...defaults, ...(recall(key) as Partial<T> | null) });
  store.subscribe(() => remember(key, store.get()));
  return store;
}
