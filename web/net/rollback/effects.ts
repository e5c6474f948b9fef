interface Played {
  readonly tick: number;
  readonly key: string;
}

/** Lets each sound play once, however often its tick is run, and even if a correction moves it by a few ticks. */
export class Effects {
  readonly #tolerance: number;
  #played: Played[] = [];
  /** Played in ticks that were rolled back, and not yet asked for again. */
  #ahead: Played[] = [];

  /** `tolerance` is how many ticks a sound may move and still be the same one. */
  constructor(tolerance: number) {
    this.#tolerance = tolerance;
  }

  isNew(key: string, tick: number): boolean {
    this.#played.push({ tick, key });
    let [nearest, distance] = [-1, this.#tolerance + 1];
    this.#ahead.forEach((each, index) => {
      if (each.key === key && Math.abs(each.tick - tick) < distance)
        [nearest, distance] = [index, Math.abs(each.tick - tick)];
    });
    if (nearest >= 0) this.#ahead.splice(nearest, 1);
    return nearest < 0;
  }

  rollBackTo(first: number): void {
    while ((this.#played.at(-1)?.tick ?? -1) >= first) this.#ahead.push(this.#played.pop() as Played);
  }

  /** No tick before `oldest` will be run again, and those before `confirmed` are as they will stay. */
  forget(oldest: number, confirmed: number): void {
    if ((this.#played[0]?.tick ?? Infinity) < oldest)
      this.#played = this.#played.filter(({ tick }) => tick >= oldest);
    if (this.#ahead.length > 0)
      this.#ahead = this.#ahead.filter(({ tick }) => tick + this.#tolerance >= confirmed);
  }
}
