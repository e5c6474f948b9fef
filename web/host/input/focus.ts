/** The page's games. The first has the keyboard and the pads: the oldest, until another is clicked or focused. */
const games: Focus[] = [];

/** Whether the player's keys are for one game. */
export class Focus {
  /** Called when no release may come for what is held: another game, window or tab has taken over. */
  readonly onLost = new Set<() => void>();

  constructor(canvas: HTMLCanvasElement, signal: AbortSignal) {
    const forget = (): void => void games.splice(games.indexOf(this), 1);
    const claim = (): void => {
      const [before] = games;
      if (before === this) return;
      forget();
      games.unshift(this);
      if (before) before.#lose();
    };
    const lose = this.#lose.bind(this);

    games.push(this);
    signal.addEventListener('abort', forget);
    canvas.addEventListener('pointerdown', claim, { signal });
    canvas.addEventListener('focus', claim, { signal });
    addEventListener('blur', lose, { signal });
    document.addEventListener('visibilitychange', lose, { signal });
  }

  get isHeld(): boolean {
    return games[0] === this;
  }

  #lose(): void {
    for (const callback of this.onLost) callback();
  }
}
