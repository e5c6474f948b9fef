import type { Resources } from './resources.js';

/**
 * Has loads change the game in the order of their calls. Which file arrives first must not decide which scene is
 * shown, what ids its entities get, or whether a map finds its definitions.
 */
export class LoadQueue {
  readonly #resources: Resources;
  #last: Promise<unknown> | undefined;

  constructor(resources: Resources) {
    this.#resources = resources;
  }

  run<T>(path: string, load: () => Promise<T>): Promise<T> {
    const earlier = this.#last;
    // While it waits, its files are fetched all the same. The load itself reports what is wrong with them.
    const result = earlier
      ? this.#resources.borrow(path, (request) =>
          Promise.allSettled([earlier, request.load(path)]).then(load),
        )
      : load();
    return this.#append(result);
  }

  /** For a load that has no file of its own. */
  runInTurn<T>(load: () => Promise<T>): Promise<T> {
    return this.#append(this.#last ? this.#last.then(load) : load());
  }

  #append<T>(result: Promise<T>): Promise<T> {
    const leave = (): void => {
      if (this.#last === last) this.#last = undefined;
    };
    const last: Promise<unknown> = (this.#last = result.then(leave, leave));
    return result;
  }
}
