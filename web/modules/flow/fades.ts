import { encode, type ValueContext } from '../../runtime/components/values.js';
import type { Session } from '../../runtime/session.js';

/** For `game.show` and a change of state. */
export interface FadeOptions {
  /** How long the screen takes to be covered and to clear again. The change is made halfway. */
  readonly fade?: number | string;
  /** By default black. */
  readonly fadeColor?: string;
}

export function encodeFade(runtime: ValueContext, options: FadeOptions, subject: string): string {
  runtime.checkOptions(options, ['fade', 'fadeColor'], subject);
  return encode(runtime, options, subject);
}

/** Covers the whole canvas. */
export function drawFade(
  { core, ticker }: Session & { readonly ticker: { readonly alpha: number } },
  context: CanvasRenderingContext2D,
): void {
  const opacity = core.fadeOpacity(ticker.alpha);
  if (opacity === 0) return;
  context.save();
  context.resetTransform();
  context.globalAlpha = opacity;
  context.fillStyle = core.fadeColor();
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.restore();
}
