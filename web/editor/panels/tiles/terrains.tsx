import { Pencil, Plus, Trash2, TriangleAlert } from 'lucide-react';
import { useMemo } from 'react';
import { choosePaint, terrainOf, tilesOf, type Paint } from '../../model/tiles/brush.js';
import type { PaintedMap, Terrain } from '../../model/tiles/painted-map.js';
import {
  addTerrain,
  masksIn,
  removeTerrain,
  renameTerrain,
  setSheet,
} from '../../model/tiles/terrain-edits.js';
import {
  boxMasks,
  usualMasks,
  type TerrainKind,
  type TerrainSheet,
} from '../../model/tiles/terrain-sheets.js';
import { IconButton, TextField } from '../../ui/controls.js';
import { Menu, type MenuItem } from '../../ui/menus.js';
import { TileGrid } from './pictures.js';

const kindHints: Readonly<Record<TerrainKind, string>> = {
  blob: 'sides and corners',
  edge: 'sides',
  corner: 'corners',
};

function Chip({ map, terrain, isChosen }: { map: PaintedMap; terrain: Terrain; isChosen: boolean }) {
  const { name, label, tiles, fault } = terrain;
  const sheet = map.fields.terrains?.[name];
  // A lone block shows all of its edges, which says more than the middle of a wall does.
  const lone = sheet?.kind === 'blob' ? [...masksIn(map, sheet)].find(([, mask]) => mask === 0) : undefined;
  const gid = lone?.[0] ?? tiles[0] ?? 0;
  const gids = useMemo(() => [gid], [gid]);
  return (
    <button
      className="terrain"
      aria-pressed={isChosen}
      title={fault ?? `Paint ${name}, with its edges and corners`}
      onClick={() => choosePaint(map, { terrain: name })}
    >
      {fault ? (
        <TriangleAlert className="warning" />
      ) : (
        <TileGrid map={map} gids={gids} columns={1} width={32} height={32} />
      )}
      {label}
    </button>
  );
}

function newTerrainItems(map: PaintedMap, paint: Paint, startMarking: () => void): MenuItem[] {
  const gids = 'gids' in paint ? tilesOf(map, paint).sort((a, b) => a - b) : [];
  const laidOut = (label: string, kind: TerrainKind, masks: readonly number[]): MenuItem => ({
    label,
    isEnabled: () => (masks === boxMasks ? gids.length === 9 : gids.length >= masks.length),
    run: () => addTerrain(map, kind, gids, masks),
  });
  const byHand = (label: string, kind: TerrainKind): MenuItem => ({
    label,
    isEnabled: () => gids.length > 0,
    run() {
      // Each starts with no side joined.
      addTerrain(
        map,
        kind,
        gids,
        gids.map(() => 0),
      );
      startMarking();
    },
  });
  return [
    {
      label: gids.length > 0 ? `Of the ${gids.length} chosen:` : 'Choose its tiles in the palette first',
      isEnabled: () => false,
    },
    laidOut('A box of 3×3', 'blob', boxMasks),
    laidOut('Ground or walls: 47 in order', 'blob', usualMasks('blob')),
    laidOut('Roads or fences: 16 in order', 'edge', usualMasks('edge')),
    laidOut('Patches: 16 in order', 'corner', usualMasks('corner')),
    '-',
    byHand('Mark sides and corners by hand', 'blob'),
    byHand('Mark sides by hand', 'edge'),
    byHand('Mark corners by hand', 'corner'),
  ];
}

function SheetForm({ map, name, sheet }: { map: PaintedMap; name: string; sheet: TerrainSheet }) {
  const { outside = false, ...rest } = sheet;
  return (
    <>
      <div className="line">
        <TextField
          label="Terrain's name"
          value={name}
          onCommit={(text) => renameTerrain(map, name, sheet, text.trim())}
        />
        {sheet.kind !== 'corner' && (
          <label title="It shows no edge at the border of a map that has a size">
            <input
              type="checkbox"
              checked={outside}
              onChange={() => setSheet(map, name, outside ? rest : { ...rest, outside: true })}
            />
            Joins the outside
          </label>
        )}
        <IconButton icon={Trash2} label="Remove the terrain" run={() => removeTerrain(map, name)} />
      </div>
      <p className="faint">
        Click or drag over the {kindHints[sheet.kind]} of each tile where the terrain goes on. Its middle adds
        or removes the tile.
      </p>
    </>
  );
}

interface TerrainsProps {
  readonly map: PaintedMap;
  readonly paint: Paint;
  /** The chosen terrain, if it is one of the map's own `terrains`. */
  readonly own: { readonly name: string; readonly sheet: TerrainSheet } | undefined;
  readonly isMarking: boolean;
  readonly setMarking: (isMarking: boolean) => void;
}

export function Terrains({ map, paint, own, isMarking, setMarking }: TerrainsProps) {
  const [all = [], chosen] = [map.layout?.terrains, terrainOf(map, paint)];
  return (
    <section aria-label="Terrains">
      <header>
        <h3>Terrains</h3>
        {own && (
          <IconButton
            icon={Pencil}
            label="Edit the terrain"
            isOn={isMarking}
            run={() => setMarking(!isMarking)}
          />
        )}
        <Menu items={() => newTerrainItems(map, paint, () => setMarking(true))}>
          <IconButton icon={Plus} label="New terrain" />
        </Menu>
      </header>
      <div className="terrains">
        {all.map((terrain) => (
          <Chip key={terrain.name} {...{ map, terrain }} isChosen={terrain === chosen} />
        ))}
      </div>
      {all.length === 0 && (
        <p className="faint">
          A terrain picks its own edges and corners. Choose its tiles below, then press +.
        </p>
      )}
      {chosen?.fault && <p className="note warning">{chosen.fault}</p>}
      {own && isMarking && <SheetForm map={map} {...own} />}
    </section>
  );
}
