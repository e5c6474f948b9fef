import { Tally } from '../../canvas/tally.js';
import type { DisplayDriver, FrameStats } from '../../runtime/objects/game-display.js';
import type { Runtime } from '../../runtime/runtime.js';

const framesKept = 60;
/** Figures that changed every frame could not be read. */
const framesPerRefresh = 20;
const [panelWidth, lineHeight, graphHeight, padding] = [192, 13, 26, 6];

/** Keeps the figures of the last frames, and draws them when asked to. */
export class Monitor implements DisplayDriver {
  showsOverlay = false;
  fullscreen: DisplayDriver['fullscreen'];
  readonly tally = new Tally();
  readonly #runtime: Runtime;
  readonly #frames = new Float64Array(framesKept);
  readonly #updates = new Float64Array(framesKept);
  readonly #draws = new Float64Array(framesKept);
  #count = 0;
  #lines: readonly string[] = [];
  #refreshAt = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** In milliseconds. */
  noteFrame(sinceLast: number, update: number, draw: number): void {
    // The first frame after a start has no earlier one to be timed from.
    if (sinceLast === 0) return;
    const at = this.#count++ % framesKept;
    this.#frames[at] = sinceLast;
    this.#updates[at] = update;
    this.#draws[at] = draw;
  }

  stats(): FrameStats {
    const { core, heap } = this.#runtime;
    const mean = (times: Float64Array): number =>
      times.reduce((sum, time) => sum + time) / Math.min(this.#count || 1, framesKept);
    const frameTime = mean(this.#frames);
    const { sprites, drawCalls, batches } = this.tally;
    return {
      fps: frameTime > 0 ? 1000 / frameTime : 0,
      frameTime,
      worstFrameTime: Math.max(...this.#frames),
      updateTime: mean(this.#updates),
      drawTime: mean(this.#draws),
      entities: core.countEntities(),
      bodies: core.countComponents('Body'),
      sprites,
      drawCalls,
      batches,
      memory: heap.u8.length,
    };
  }

  /** Draws in the canvas's top left corner, `ratio` of its pixels to each of the panel's. */
  drawOverlay(context: CanvasRenderingContext2D, ratio: number, live: boolean): void {
    if (!live || this.#count >= this.#refreshAt) {
      this.#lines = [...describe(this.stats()), ...(this.#runtime.online?.describe() ?? [])];
      this.#refreshAt = this.#count + framesPerRefresh;
    }
    const bottom = 2 * padding + this.#lines.length * lineHeight + graphHeight;
    context.save();
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.fillStyle = '#0b0d18d8';
    context.fillRect(0, 0, panelWidth, bottom + padding);
    context.fillStyle = '#e8ecff';
    context.font = '11px ui-monospace, monospace';
    context.textBaseline = 'top';
    this.#lines.forEach((line, index) => {
      context.fillText(line, padding, padding + index * lineHeight, panelWidth - 2 * padding);
    });
    for (let bar = 0; bar < framesKept; bar++) {
      const time = this.#frames[(this.#count + bar) % framesKept] ?? 0;
      const height = Math.min(time / 2, graphHeight);
      context.fillStyle = time > 25 ? '#ff7a6b' : '#6be39a';
      context.fillRect(padding + bar * 3, bottom - height, 2, height);
    }
    context.restore();
  }
}

function describe(stats: FrameStats): string[] {
  const ms = (time: number): string => time.toFixed(1);
  return [
    `${stats.fps.toFixed(0)} fps  ${ms(stats.frameTime)} ms  max ${stats.worstFrameTime.toFixed(0)}`,
    `update ${ms(stats.updateTime)}  draw ${ms(stats.drawTime)}`,
    `entities ${String(stats.entities)}  bodies ${String(stats.bodies)}`,
    `sprites ${String(stats.sprites)}  batches ${String(stats.batches)}`,
    `draw calls ${String(stats.drawCalls)}  ${(stats.memory / 2 ** 20).toFixed(0)} MB`,
  ];
}
