// Lies over the scene view while a tile tool is in hand, and takes its main button.

import { useEffect, useRef, type PointerEvent } from 'react';
import type { Point } from '../../../index.js';
import { onUpdated } from '../../model/editing/editor-updates.js';
import { attempt } from '../../model/notices.js';
import { revision, settings } from '../../model/state.js';
import { useStore } from '../../model/store.js';
import { brush, mapUnderBrush } from '../../model/tiles/brush.js';
import { cellAt, isTileMap, paintedMap, type PaintedMap } from '../../model/tiles/painted-map.js';
import { aimAt, beginStroke, type Aim, type Modifiers } from '../../model/tiles/strokes.js';
import { toWorld, view, viewSize } from '../../model/view.js';
import { track } from '../../ui/dragging.js';
import { useFrames } from '../../ui/use-frames.js';
import { fitCanvas, watchSize } from '../repainting.js';
import { pointIn } from '../scene/pointer.js';
import { drawCells, drawGhost, shownCells } from './ghost.js';

interface Pointing {
  /** In the panel, while the pointer is over it. */
  point?: Point | undefined;
  modifiers: Modifiers;
  /** Of the stroke that is under way. */
  aim?: Aim | undefined;
  isStale: boolean;
}

const modifiersOf = ({ shiftKey, ctrlKey, metaKey }: Modifiers): Modifiers => ({
  shiftKey,
  ctrlKey,
  metaKey,
});

function describe({ area: { x, y, width, height } }: Aim): string {
  return `${x}, ${y}${width * height > 1 ? `   ${width}×${height}` : ''}`;
}

function Surface({ map, isPanning }: { map: PaintedMap; isPanning: boolean }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const grid = useRef<HTMLCanvasElement>(null);
  /** All that the grid was last drawn from. */
  const drawnGrid = useRef<readonly unknown[]>([]);
  const readout = useRef<HTMLOutputElement>(null);
  const pointing = useRef<Pointing>({
    modifiers: { shiftKey: false, ctrlKey: false, metaKey: false },
    isStale: true,
  });
  const change = (changes: Partial<Pointing> = {}): void =>
    void Object.assign(pointing.current, changes, { isStale: true });

  useEffect(() => {
    const lifetime = new AbortController();
    const stops = [brush, paintedMap, revision, settings, view].map((store) => store.subscribe(change));
    stops.push(watchSize(canvas.current, () => change()));
    for (const type of ['keydown', 'keyup'] as const)
      addEventListener(type, (event) => change({ modifiers: modifiersOf(event) }), {
        signal: lifetime.signal,
        capture: true,
      });
    return () => {
      lifetime.abort();
      for (const stop of stops) stop();
    };
  }, []);
  useFrames(() => {
    const { point, modifiers, aim: dragged, isStale } = pointing.current;
    const current = isStale ? mapUnderBrush() : undefined;
    const context = current && isTileMap(current.tree, current.id) && fitCanvas(canvas.current);
    if (!context) return;
    pointing.current.isStale = false;
    const place = JSON.stringify([current.tree.worldPose(current.id), viewSize(), devicePixelRatio]);
    const inputs = [current, view.get(), settings.get(), place];
    const cells = inputs.some((input, at) => input !== drawnGrid.current[at]) && fitCanvas(grid.current);
    if (cells) drawCells(cells, current);
    drawnGrid.current = inputs;
    const aim = dragged ?? (point && aimAt(current, cellAt(current, toWorld(point)), modifiers));
    drawGhost(context, current, aim, !dragged || brush.get().tool !== 'brush');
    if (readout.current) readout.current.textContent = aim ? describe(aim) : '';
  });

  const onPointerDown = (down: PointerEvent): void => {
    if (down.button !== 0 || down.altKey || isPanning) return;
    down.stopPropagation();
    const element = down.currentTarget;
    const cellUnder = (event: { clientX: number; clientY: number }): Point =>
      cellAt(map, toWorld(pointIn(element, event)));
    const stroke = beginStroke(map, cellUnder(down), modifiersOf(down), shownCells(map));
    change({ aim: stroke.move(cellUnder(down)) });
    track(down, {
      isImmediate: true,
      move(event) {
        // A fast curve has several points to each frame. Only a secure page is told of them.
        const passed = isSecureContext ? event.getCoalescedEvents() : [];
        for (const each of [...passed, event]) change({ aim: stroke.move(cellUnder(each)) });
      },
      end(outcome) {
        change({ aim: undefined });
        attempt(() => stroke.end(outcome));
      },
    });
  };
  return (
    <>
      <canvas ref={grid} />
      <canvas
        ref={canvas}
        className="tile-painter"
        onPointerDown={onPointerDown}
        onPointerMove={(event) =>
          change({ point: pointIn(event.currentTarget, event), modifiers: modifiersOf(event) })
        }
        onPointerLeave={() => change({ point: undefined })}
      />
      <output ref={readout} className="readout cell-readout" aria-label="Cell" aria-live="off" />
    </>
  );
}

export function TilePainter({ isPanning }: { isPanning: boolean }) {
  useStore(paintedMap);
  useStore(brush);
  const map = mapUnderBrush();
  const isPainting = !!map;
  // The scene's own grid gives way to the map's.
  useEffect(() => onUpdated.forEach((repaint) => repaint()), [isPainting]);
  return map && <Surface {...{ map, isPanning }} />;
}
