import type { Game } from '../../runtime/objects/game.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Display } from '../display/display.js';
import { InterfacePage } from '../interface/page.js';
import { pointOf } from './device-parts.js';
import { Focus } from './focus.js';
import { attachGamepads } from './gamepads.js';
import { attachKeyboard } from './keyboard.js';
import { attachPointer } from './pointer.js';
import { TouchControls } from './touch-controls.js';
import { readTouchLayout, type TouchControlOptions, type TouchLayout } from './touch-layout.js';
import { attachTouches } from './touches.js';

/** A game's input devices. It has none until it is attached to a canvas. */
export class Devices {
  /** Reads the devices that send no events. */
  poll: () => void = () => undefined;
  /** True between `stop` and `start`, and never for a game that runs its own loop. */
  isStopped = false;
  readonly #runtime: Runtime;
  readonly #layout: TouchLayout | undefined;
  #controls: TouchControls | undefined;
  #page: InterfacePage | undefined;

  constructor(runtime: Runtime, touchControls: boolean | TouchControlOptions | undefined) {
    this.#runtime = runtime;
    this.#layout = readTouchLayout(runtime, touchControls);
  }

  attach(game: Game, display: Display, canvas: HTMLCanvasElement, signal: AbortSignal): void {
    const focus = new Focus(canvas, signal);
    const { core, faults, ui } = this.#runtime;
    const parts = { core, feed: game.input.feed, display, canvas, focus, signal };
    const layout = this.#layout;
    let when = layout?.when;
    const isWanted = (): boolean => {
      try {
        return !signal.aborted && !(ui && core.hasModal()) && (when?.(game) ?? true);
      } catch (error) {
        if (faults.threw(() => 'touchControls.when', error)) when = undefined;
        return true;
      }
    };
    this.#controls = layout && new TouchControls(parts, layout, isWanted);
    this.#page = ui && new InterfacePage(parts, ui);
    attachKeyboard(parts, () => this.isStopped);
    attachPointer(parts);
    const isOnBox = (event: PointerEvent): boolean => {
      const point = ui && event.type === 'pointerdown' ? pointOf(parts, event) : undefined;
      return point !== undefined && core.interfaceCovers(point.x, point.y);
    };
    attachTouches(parts, (event) => this.#controls?.take(event, isOnBox(event)) ?? false);
    this.#page?.listen();
    this.poll = attachGamepads(parts);
  }

  beforeFrame(): void {
    this.#page?.followSafeArea();
  }

  afterFrame(live: boolean): void {
    this.#page?.update(live);
  }

  showsControls(): boolean {
    return this.#controls?.areShown() ?? false;
  }

  drawControls(): void {
    this.#controls?.draw();
  }
}
