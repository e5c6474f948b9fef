import { useEffect, useRef } from 'react';
import { onUpdated } from '../model/editing/editor-updates.js';
import { logError } from '../model/log.js';
import type { Stage } from '../model/stage.js';
import { opened, revision, selection, settings } from '../model/state.js';
import { view } from '../model/view.js';
import { useFrames } from '../ui/use-frames.js';

/** Calls `paint` in each frame before which something that a view may show has changed. Gives a way to ask for one. */
export function useRepainting(shown: Stage | undefined, paint: (shown: Stage) => void): () => void {
  const isStale = useRef(true);
  const lastTick = useRef(0);
  useEffect(() => {
    const invalidate = (): void => void (isStale.current = true);
    invalidate();
    onUpdated.add(invalidate);
    const stops = [
      ...[opened, revision, selection, settings, view].map((store) => store.subscribe(invalidate)),
      shown?.tree.runtime.changes.watchAll(invalidate),
      shown?.game.assets.onProgress(invalidate),
    ];
    return () => {
      onUpdated.delete(invalidate);
      for (const stop of stops) stop?.();
    };
  }, [shown]);
  useFrames(() => {
    if (!shown || shown.tree.runtime.bridge.hasEnded() || shown.tree.runtime.isSeeking) return;
    if (!isStale.current && lastTick.current === shown.game.tick) return;
    isStale.current = false;
    lastTick.current = shown.game.tick;
    try {
      paint(shown);
    } catch (error) {
      logError(error, shown);
    }
  });
  return () => (isStale.current = true);
}

/** Gives a canvas one pixel for each of the device's, and its context; none while it is out of sight. */
export function fitCanvas(canvas: HTMLCanvasElement | null): CanvasRenderingContext2D | undefined {
  if (!canvas?.clientWidth || !canvas.clientHeight) return undefined;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return canvas.getContext('2d') ?? undefined;
}

/** Calls back whenever the element's size changes, as when its tab comes into view. */
export function watchSize(element: Element | null, onResize: () => void): () => void {
  const observer = new ResizeObserver(onResize);
  if (element) observer.observe(element);
  return () => observer.disconnect();
}
