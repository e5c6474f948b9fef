// What each tool does between a press and a release. Each is one step to undo.

import type { Point, Rectangle } from '../../../index.js';
import { openDefinition } from '../definitions/open-definition.js';
import { beginGesture, edit, editedDocument, endGesture } from '../editing/editing.js';
import { clearStatus } from '../log.js';
import { toast } from '../notices.js';
import { selection, stage } from '../state.js';
import { brush, changeBrush, choosePaint, paintOf, type Paint, type TileTool } from './brush.js';
import { cellAt, centreOf, rowOf, type PaintedMap } from './painted-map.js';
import { boxBetween, cellsBetween, heightOf, withoutFlips } from './stamps.js';

/** What a tool would do to an area, for the ghost under the pointer. */
export interface Aim {
  readonly area: Rectangle;
  readonly action: 'paint' | 'erase' | 'pick';
}

export interface Stroke {
  move(cell: Point): Aim;
  end(outcome: 'keep' | 'cancel'): void;
}

export interface Modifiers {
  readonly shiftKey: boolean;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
}

/** The most cells that the picker takes as a stamp. */
const maxStampCells = 256 * 256;

/** Where the last stroke ended, for Shift to draw a line from. */
let lastEnd: { readonly id: number; readonly cell: Point } | undefined;

const listOf = ({ x, y, width, height }: Rectangle): number[] => [x, y, width, height];

const toolFor = ({ ctrlKey, metaKey }: Modifiers): TileTool =>
  ctrlKey || metaKey ? 'picker' : brush.get().tool;

const isLargeStamp = (paint: Paint): boolean => 'gids' in paint && paint.gids.length > 1;

/** What a press on a cell would do. */
export function aimAt(map: PaintedMap, cell: Point, modifiers: Modifiers): Aim {
  const [tool, paint, { size }] = [toolFor(modifiers), paintOf(map), brush.get()];
  if (tool === 'picker') return { area: boxBetween(cell, cell), action: 'pick' };
  if (tool === 'rectangle' || tool === 'fill')
    return { area: boxBetween(cell, cell), action: modifiers.shiftKey ? 'erase' : 'paint' };
  const isStamp = tool === 'brush' && 'gids' in paint && isLargeStamp(paint);
  const [width, height] = isStamp ? [paint.width, heightOf(paint)] : [size, size];
  const area = { x: cell.x - ((width - 1) >> 1), y: cell.y - ((height - 1) >> 1), width, height };
  return { area, action: tool === 'eraser' ? 'erase' : 'paint' };
}

/** Opens the step. Gives a way to add to it, with the paint as the core takes it. */
function beginPainting(map: PaintedMap, { area, action }: Aim) {
  const paint = paintOf(map);
  const label = action === 'erase' ? 'Erase tiles' : 'terrain' in paint ? 'Paint terrain' : 'Paint tiles';
  const text = JSON.stringify({ ...paint, origin: [area.x, area.y], erases: action === 'erase' });
  clearStatus();
  beginGesture();
  const document = editedDocument();
  document?.beginStroke(label, selection.get(), map.id);
  return (change: (row: number, paint: string) => void): void => {
    // A reload of the game ends the step.
    if (stage.get()?.tree === map.tree && document?.isEditing) edit(label, () => change(rowOf(map), text));
    // The views learn of it now, and not at the end of the stroke.
    map.tree.runtime.changes.flush();
  };
}

/** The cells after `from` on the way to `to`. */
function wayBetween(map: PaintedMap, from: Point, to: Point): Point[] {
  if (!map.layout?.isStaggered) return cellsBetween(from, to, 'terrain' in paintOf(map));
  // Staggered rows zigzag, so the line is followed in the world.
  const [start, end] = [centreOf(map, from), centreOf(map, to)];
  const steps = 2 * (Math.abs(to.x - from.x) + Math.abs(to.y - from.y));
  return Array.from({ length: steps }, (_, step) => {
    const part = (step + 1) / steps;
    return cellAt(map, { x: start.x + (end.x - start.x) * part, y: start.y + (end.y - start.y) * part });
  });
}

function freehand(map: PaintedMap, pressed: Point, modifiers: Modifiers): Stroke {
  const start = modifiers.shiftKey && lastEnd?.id === map.id ? lastEnd.cell : pressed;
  const first = aimAt(map, start, modifiers);
  const { x, y, width, height } = first.area;
  // Stamps are laid side by side, where they would otherwise smear.
  const [across, down] = first.action === 'paint' && isLargeStamp(paintOf(map)) ? [width, height] : [1, 1];
  const areaAt = (cell: Point): Rectangle => ({
    ...first.area,
    x: x + Math.round((cell.x - start.x) / across) * across,
    y: y + Math.round((cell.y - start.y) / down) * down,
  });
  const apply = beginPainting(map, first);
  const paintAt = (cells: readonly Point[]): void => {
    const areas = [...new Set(cells.map((cell) => JSON.stringify(listOf(areaAt(cell)))))];
    if (areas.length > 0)
      apply((row, paint) => map.tree.runtime.core.paintTiles(row, paint, `[${areas.join()}]`));
  };
  let last = start;
  paintAt([start]);
  return {
    move(cell) {
      paintAt(wayBetween(map, last, cell));
      last = cell;
      return { ...first, area: areaAt(cell) };
    },
    end(outcome) {
      if (outcome === 'keep') lastEnd = { id: map.id, cell: last };
      endGesture(outcome);
    },
  };
}

/** `finish` gets the box that was dragged. */
function boxStroke(start: Point, action: Aim['action'], finish: (aim: Aim) => void): Stroke {
  let aim: Aim = { area: boxBetween(start, start), action };
  return {
    move: (cell) => (aim = { area: boxBetween(start, cell), action }),
    end: (outcome) => outcome === 'keep' && finish(aim),
  };
}

function paintBox(map: PaintedMap, aim: Aim): void {
  const areas = JSON.stringify([listOf(aim.area)]);
  beginPainting(map, aim)((row, paint) => map.tree.runtime.core.paintTiles(row, paint, areas));
  endGesture();
}

function flood(map: PaintedMap, aim: Aim, shown: Rectangle): void {
  const { x, y } = aim.area;
  beginPainting(
    map,
    aim,
  )((row, paint) => {
    if (!map.tree.runtime.core.floodTiles(row, paint, x, y, JSON.stringify(listOf(shown))))
      toast({ level: 'info', text: 'Fill keeps within the map. Use the brush or the rectangle outside it.' });
  });
  endGesture();
}

/** One cell of a terrain gives that terrain while one is in hand, and an empty area gives the eraser. */
function pick(map: PaintedMap, { area }: Aim): void {
  if (area.width * area.height > maxStampCells)
    throw new Error(`A stamp holds at most ${maxStampCells} cells.`);
  const gids = JSON.parse(
    map.tree.runtime.core.readTileArea(rowOf(map), JSON.stringify(listOf(area))),
  ) as number[];
  const wantsTerrain = gids.length === 1 && 'terrain' in paintOf(map);
  const terrain = map.layout?.terrains.find(
    ({ tiles }) => wantsTerrain && tiles.includes(withoutFlips(gids[0] ?? 0)),
  );
  if (gids.every((gid) => gid === 0)) changeBrush({ tool: 'eraser' });
  else choosePaint(map, terrain ? { terrain: terrain.name } : { width: area.width, gids });
}

/** Call `move` at once. `shown` is the box of cells in view, which bounds a fill in a map that has no size. */
export function beginStroke(map: PaintedMap, cell: Point, modifiers: Modifiers, shown: Rectangle): Stroke {
  const [tool, aim] = [toolFor(modifiers), aimAt(map, cell, modifiers)];
  if (tool === 'picker') return boxStroke(cell, 'pick', (box) => pick(map, box));
  if (openDefinition()) {
    toast({
      level: 'warning',
      text: "A definition holds a map's sheet and no tiles. Paint an instance in a scene.",
    });
    return { move: () => aim, end: () => undefined };
  }
  if (tool === 'rectangle') return boxStroke(cell, aim.action, (box) => paintBox(map, box));
  if (tool !== 'fill') return freehand(map, cell, modifiers);
  return { move: () => aim, end: (outcome) => outcome === 'keep' && flood(map, aim, shown) };
}
