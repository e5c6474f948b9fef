import type { Session } from '../../runtime/session.js';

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
