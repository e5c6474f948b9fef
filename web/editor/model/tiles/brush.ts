// The tool in hand, and what it paints with.

import type { MenuAction } from '../../ui/menus.js';
import { toast } from '../notices.js';
import { selection, stage } from '../state.js';
import { Store } from '../store.js';
import {
  isTileMap,
  paintedMap,
  pictureOf,
  showTilesPanel,
  type PaintedMap,
  type Terrain,
} from './painted-map.js';
import { turnStamp, withoutFlips, type Stamp, type Turn } from './stamps.js';

/** With `select`, the scene view works as it does elsewhere. */
export type TileTool = 'select' | 'brush' | 'rectangle' | 'fill' | 'eraser' | 'picker';

export type Paint = Stamp | { readonly terrain: string };

interface Brush {
  readonly tool: TileTool;
  /** The side of the brush and the eraser, in cells. */
  readonly size: number;
  /** By the file that the tiles come from, so that the layers of one sheet share it. */
  readonly paints: ReadonlyMap<string, Paint>;
}

export const maxBrushSize = 32;

export const brush = new Store<Brush>({ tool: 'brush', size: 1, paints: new Map() });

export const changeBrush = (change: Partial<Brush>): void => brush.set({ ...brush.get(), ...change });

/** The map that a press in the scene view would paint. */
export function mapUnderBrush(): PaintedMap | undefined {
  const map = paintedMap.get();
  return map?.layout && !map.refusal && brush.get().tool !== 'select' ? map : undefined;
}

export const terrainOf = ({ layout }: PaintedMap, paint: Paint): Terrain | undefined =>
  'terrain' in paint ? layout?.terrains.find(({ name }) => name === paint.terrain) : undefined;

/** What was chosen, while the map still has it; or else its first terrain or tile. */
export function paintOf(map: PaintedMap): Paint {
  const { layout, source } = map;
  const chosen = brush.get().paints.get(source);
  const exists = (gid: number): boolean => gid === 0 || (!!layout && !!pictureOf(layout, withoutFlips(gid)));
  if (chosen && ('terrain' in chosen ? terrainOf(map, chosen) : chosen.gids.every(exists))) return chosen;
  const [terrain, tileset] = [layout?.isStaggered ? undefined : layout?.terrains[0], layout?.tilesets[0]];
  return terrain
    ? { terrain: terrain.name }
    : { width: 1, gids: [tileset?.pictures[0]?.[0] ?? tileset?.firstGid ?? 0] };
}

/** The tiles that it paints with, each once and without flips. */
export function tilesOf(map: PaintedMap, paint: Paint): number[] {
  const gids = 'gids' in paint ? paint.gids.map(withoutFlips) : (terrainOf(map, paint)?.tiles ?? []);
  return [...new Set(gids)].filter((gid) => gid !== 0);
}

/** A tool that does not paint gives way to the brush. */
export function choosePaint({ source }: PaintedMap, paint: Paint): void {
  const { tool, paints } = brush.get();
  changeBrush({
    tool: tool === 'rectangle' || tool === 'fill' ? tool : 'brush',
    paints: new Map(paints).set(source, paint),
  });
}

function isMapSelected(): boolean {
  const tree = stage.get()?.tree;
  return !!tree && isTileMap(tree, selection.get().at(-1) ?? 0);
}

export function takeTool(tool: TileTool): void {
  changeBrush({ tool });
  showTilesPanel();
  const refusal = paintedMap.get()?.refusal;
  if (refusal && tool !== 'select') toast({ level: 'warning', text: refusal });
}

/** For when one of the scene's own tools is taken. */
export function stopPainting(): void {
  if (mapUnderBrush()) changeBrush({ tool: 'select' });
}

const tool = (name: TileTool, label: string, key: string) =>
  ({ label, keys: [key], isEnabled: isMapSelected, run: () => takeTool(name) }) satisfies MenuAction;

const turn = (name: Turn, label: string, key: string) =>
  ({
    label,
    keys: [key],
    isEnabled() {
      const map = mapUnderBrush();
      return !!map && 'gids' in paintOf(map);
    },
    run() {
      const map = mapUnderBrush();
      const paint = map && paintOf(map);
      if (map && paint && 'gids' in paint) choosePaint(map, turnStamp(paint, name, map.layout?.isHexagonal));
    },
  }) satisfies MenuAction;

const resize = (by: number, label: string, key: string): MenuAction => ({
  label,
  keys: [key],
  isEnabled: () => !!mapUnderBrush(),
  run: () => changeBrush({ size: Math.min(maxBrushSize, Math.max(1, brush.get().size + by)) }),
});

export const tileCommands = {
  tileBrush: tool('brush', 'Brush', 'B'),
  tileRectangle: tool('rectangle', 'Rectangle', 'U'),
  tileFill: tool('fill', 'Fill', 'G'),
  tileEraser: tool('eraser', 'Eraser', 'D'),
  tilePicker: tool('picker', 'Picker', 'I'),
  flipTilesX: turn('flipX', 'Flip left to right', 'X'),
  flipTilesY: turn('flipY', 'Flip top to bottom', 'Y'),
  turnTilesLeft: turn('left', 'Turn left', 'Shift+Z'),
  turnTilesRight: turn('right', 'Turn right', 'Z'),
  smallerBrush: resize(-1, 'Smaller brush', '['),
  largerBrush: resize(1, 'Larger brush', ']'),
};
