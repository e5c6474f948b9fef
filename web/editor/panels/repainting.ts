import { useEffect, useEffectEvent, useRef } from 'react';
import { onUpdated } from '../model/editing/editor-updates.js';
import { logError } from '../model/log.js';
import { catchUpPreview } from '../model/preview/preview.js';
import { previewSettings } from '../model/preview/settings.js';
import type { Stage } from '../model/stage.js';
import { isPlaying, opened, revision, selection, settings } from '../model/state.js';
import { view } from '../model/view.js';

/**
 * Calls `paint` in each frame before which something that a view may show has changed. Gives a way to ask for one.
 * While editing, it asks for no frames in between.
 */
export function useRepainting(shown: Stage | undefined, paint: (shown: Stage) => void): () => void {
  const repaint = useRef<() => void>(undefined);
  const onPaint = useEffectEvent(paint);
  useEffect(() => {
    if (!shown) return undefined;
    const { game, tree } = shown;
    let request: number | undefined;
    let paintedTick: number | undefined;
    const frame = (): void => {
      request = undefined;
      if (tree.runtime.bridge.hasEnded()) return;
      const isStale = paintedTick !== game.tick;
      // One frame more than is needed, or what changes in every frame would show in every other.
      if (isStale || isPlaying()) request = requestAnimationFrame(frame);
      if (!isStale || tree.runtime.isSeeking) return;
      paintedTick = game.tick;
      try {
        catchUpPreview();
        onPaint(shown);
      } catch (error) {
        logError(error, shown);
      }
    };
    const invalidate = (): void => {
      paintedTick = undefined;
      request ??= requestAnimationFrame(frame);
    };
    invalidate();
    repaint.current = invalidate;
    onUpdated.add(invalidate);
    const stops = [
      ...[opened, revision, selection, settings, previewSettings, view].map((store) =>
        store.subscribe(invalidate),
      ),
      tree.runtime.changes.watchAll(invalidate),
      game.assets.onProgress(invalidate),
    ];
    return () => {
      if (request !== undefined) cancelAnimationFrame(request);
      repaint.current = undefined;
      onUpdated.delete(invalidate);
      for (const stop of stops) stop();
    };
  }, [shown]);
  return () => repaint.current?.();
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
