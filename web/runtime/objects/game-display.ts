import type { Runtime } from '../runtime.js';
import { checkBoolean } from '../support/checks.js';

/** Times are in milliseconds, over the running loop's last 60 frames. Counts of drawing are the last frame's. */
export interface FrameStats {
  readonly fps: number;
  /** From one frame to the next. */
  readonly frameTime: number;
  readonly worstFrameTime: number;
  /** Of a frame's ticks. */
  readonly updateTime: number;
  /** Of issuing a frame's drawing. The browser may finish it later. */
  readonly drawTime: number;
  readonly entities: number;
  readonly bodies: number;
  /** Sprites, particles, glyphs and chunks of tiles that were in view. */
  readonly sprites: number;
  /** The engine's own calls that paint on a canvas. Those of your hooks are not counted. */
  readonly drawCalls: number;
  /** Runs of sprites that went through the compositor. */
  readonly batches: number;
  /** Of the simulation, in bytes. */
  readonly memory: number;
}

/** What the host does for a `GameDisplay`. */
export interface DisplayDriver {
  showsOverlay: boolean;
  /** None where there is no canvas element. */
  fullscreen: { readonly isPossible: boolean; readonly isOn: boolean; set(on: boolean): void } | undefined;
  stats(): FrameStats;
}

/** How the game is shown on this device. None of it is part of the simulation, which must not depend on it. */
export class GameDisplay {
  readonly #runtime: Runtime;
  readonly #driver: DisplayDriver;

  /** @internal */
  constructor(runtime: Runtime, driver: DisplayDriver) {
    this.#runtime = runtime;
    this.#driver = driver;
    Object.seal(this);
  }

  /** Setting it takes effect a moment later, or at the player's next gesture if the browser needs one. */
  get fullscreen(): boolean {
    return this.#driver.fullscreen?.isOn ?? false;
  }

  set fullscreen(value: boolean) {
    checkBoolean(value, 'display.fullscreen');
    this.#runtime.bridge.check();
    if (!this.#runtime.isSeeking) this.#driver.fullscreen?.set(value);
  }

  /** False headless, on an iPhone, and in a frame that does not allow it. */
  get canFullscreen(): boolean {
    return this.#driver.fullscreen?.isPossible ?? false;
  }

  /** Whether `stats` are drawn over the game. */
  get overlay(): boolean {
    return this.#driver.showsOverlay;
  }

  set overlay(value: boolean) {
    checkBoolean(value, 'display.overlay');
    if (!this.#runtime.isSeeking) this.#driver.showsOverlay = value;
  }

  get stats(): FrameStats {
    return this.#driver.stats();
  }
}
