import * as Lucide from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { saveAs } from '../../model/files/file-commands.js';
import { files } from '../../model/files/file-list.js';
import { attempt } from '../../model/notices.js';
import { fileOf, nameOfFile } from '../../model/paths.js';
import { isPlaying, opened, revision, select, stage, viewedScene } from '../../model/state.js';
import { useStore } from '../../model/store.js';
import {
  brush,
  changeBrush,
  maxBrushSize,
  paintOf,
  takeTool,
  tileCommands,
  tilesOf,
} from '../../model/tiles/brush.js';
import { chooseSheet, createTileMap, isSheet } from '../../model/tiles/create-map.js';
import {
  followSelectedMap,
  hasMaps,
  paintedMap,
  changeSheet,
  setFields,
  tileMapsIn,
  type Layout,
  type PaintedMap,
} from '../../model/tiles/painted-map.js';
import { Empty, IconButton } from '../../ui/controls.js';
import { Menu } from '../../ui/menus.js';
import { NumberField } from '../../ui/number-field.js';
import { Picker } from '../../ui/picker.js';
import { FileThumbnail } from '../assets/thumbnails.js';
import { watchSize } from '../repainting.js';
import { CollisionSection } from './collision.js';
import { Palette } from './palette.js';
import { Terrains } from './terrains.js';

const tools = [
  ['brush', Lucide.Paintbrush, tileCommands.tileBrush, 'Shift draws a line'],
  ['rectangle', Lucide.Square, tileCommands.tileRectangle, 'Shift erases'],
  ['fill', Lucide.PaintBucket, tileCommands.tileFill, 'Shift erases'],
  ['eraser', Lucide.Eraser, tileCommands.tileEraser, 'Shift draws a line'],
  ['picker', Lucide.Pipette, tileCommands.tilePicker, 'or Mod+click; drag for a stamp'],
] as const;

const turns = [
  [Lucide.FlipVertical2, tileCommands.flipTilesX],
  [Lucide.FlipHorizontal2, tileCommands.flipTilesY],
  [Lucide.RotateCcwSquare, tileCommands.turnTilesLeft],
  [Lucide.RotateCwSquare, tileCommands.turnTilesRight],
] as const;

const zooms = [1, 1.5, 2, 3, 4];

function Tools() {
  const { tool } = useStore(brush);
  return (
    <div className="toolbar" role="toolbar" aria-label="Tile tools">
      <IconButton
        icon={Lucide.MousePointer2}
        label="Select and move"
        keys="W"
        isOn={tool === 'select'}
        run={() => takeTool('select')}
      />
      {tools.map(([name, icon, { label, keys, run }, hint]) => (
        <IconButton
          key={name}
          {...{ icon, label, run }}
          keys={`${keys.join()}; ${hint}`}
          isOn={tool === name}
        />
      ))}
      <span className="divider" />
      {turns.map(([icon, command]) => (
        <IconButton
          key={command.label}
          icon={icon}
          label={command.label}
          keys={command.keys[0]}
          disabled={!command.isEnabled()}
          run={() => command.run()}
        />
      ))}
    </div>
  );
}

function MapChooser({ map }: { map: PaintedMap }) {
  const { tree, id } = map;
  const { size } = useStore(brush);
  useStore(revision);
  const items = () => [
    ...tileMapsIn(tree, viewedScene() ?? 0).map((each) => ({
      label: tree.label(each),
      isChecked: () => each === id,
      run: () => select([each]),
    })),
    '-' as const,
    { label: 'New tile map', run: () => createTileMap() },
  ];
  return (
    <div className="toolbar">
      <Menu items={items}>
        <button className="map-chooser" aria-label="Choose the tile map" title="The tile map that is painted">
          <Lucide.LayoutGrid className="tint-built-in" />
          <span>{tree.label(id)}</span>
          <Lucide.ChevronDown />
        </button>
      </Menu>
      {map.layout && !map.refusal && (
        <>
          <span className="faint" title="Of the brush and the eraser, in cells ([ and ])">
            Size
          </span>
          <NumberField
            label="Brush size"
            value={size}
            min={1}
            max={maxBrushSize}
            step={0.1}
            isWhole
            onChange={(next) => changeBrush({ size: next })}
          />
        </>
      )}
    </div>
  );
}

function SheetPicker({ map, children }: { map: PaintedMap; children: ReactNode }) {
  const choices = () =>
    files
      .get()
      .filter(isSheet)
      .map((file) => ({
        value: file,
        label: nameOfFile(file.path),
        detail: file.path,
        picture: <FileThumbnail file={file} />,
      }));
  return (
    <Picker label="Sheet of tiles" choices={choices} onPick={(file) => attempt(() => chooseSheet(map, file))}>
      {children}
    </Picker>
  );
}

/** How an image is cut into tiles. */
function Cutting({ map, layout }: { map: PaintedMap; layout: Layout }) {
  const [width = 16, height = 16] = layout.tilesets[0]?.tileSize ?? [];
  const field = (
    label: string,
    value: number,
    min: number,
    change: (value: number) => Parameters<typeof changeSheet>[2],
  ) => (
    <label>
      <span className="faint">{label}</span>
      <NumberField
        {...{ label, value, min }}
        step={0.1}
        isWhole
        onChange={(next) => changeSheet(map, 'Cut the sheet', change(next))}
      />
    </label>
  );
  return (
    <div className="cutting">
      {field('Tile width', width, 1, (next) => ({ tileSize: [next, height] }))}
      {field('Tile height', height, 1, (next) => ({ tileSize: [width, next] }))}
      {field('Margin', map.fields.margin, 0, (margin) => ({ margin }))}
      {field('Spacing', map.fields.spacing, 0, (spacing) => ({ spacing }))}
    </div>
  );
}

function Painting({ map, layout }: { map: PaintedMap; layout: Layout }) {
  useStore(brush);
  const [zoom, setZoom] = useState(0);
  const [isMarking, setMarking] = useState(false);
  const [isCutting, setCutting] = useState(false);
  const paint = paintOf(map);
  const chosen = tilesOf(map, paint);
  const sheet = 'terrain' in paint ? map.fields.terrains?.[paint.terrain] : undefined;
  const own = sheet && 'terrain' in paint ? { name: paint.terrain, sheet } : undefined;
  if (isMarking && !own) setMarking(false);

  // The palette turns to the tileset of whatever is chosen next.
  const [turned, turnTo] = useState<{ from: number | undefined; index: number }>();
  const holder = layout.tilesets.findLastIndex(({ firstGid }) => firstGid <= (chosen[0] ?? firstGid));
  const index = turned && turned.from === chosen[0] ? turned.index : holder;
  const tileset = layout.tilesets[index];
  const isImage = map.source === map.fields.image;
  const isEmpty = !tileset || tileset.count + tileset.pictures.length === 0;
  return (
    <>
      <Tools />
      {!map.fields.visible && (
        <div className="note warning">
          This map&apos;s tiles are hidden.
          <button onClick={() => setFields(map, 'Show tiles', { visible: true })}>Show</button>
        </div>
      )}
      {!layout.isStaggered && <Terrains {...{ map, paint, own, isMarking, setMarking }} />}
      <section className="sheet" aria-label="Sheet">
        <header>
          {layout.tilesets.length > 1 ? (
            <select
              aria-label="Tileset"
              value={index}
              onChange={({ target }) => turnTo({ from: chosen[0], index: Number(target.value) })}
            >
              {layout.tilesets.map(({ name, firstGid }, at) => (
                <option key={firstGid} value={at}>
                  {name}
                </option>
              ))}
            </select>
          ) : (
            <h3 title={map.source}>{nameOfFile(fileOf(map.source))}</h3>
          )}
          {!map.fields.map && (
            <SheetPicker map={map}>
              <IconButton icon={Lucide.Image} label="Choose another sheet" />
            </SheetPicker>
          )}
          {isImage && (
            <IconButton
              icon={Lucide.Ruler}
              label="Tile size and spacing"
              isOn={isCutting}
              run={() => setCutting(!isCutting)}
            />
          )}
          <IconButton
            icon={Lucide.ZoomOut}
            label="Smaller tiles"
            disabled={zoom === 0}
            run={() => setZoom(zoom - 1)}
          />
          <IconButton
            icon={Lucide.ZoomIn}
            label="Larger tiles"
            disabled={zoom === zooms.length - 1}
            run={() => setZoom(zoom + 1)}
          />
        </header>
        {isImage && isCutting && <Cutting {...{ map, layout }} />}
        {isEmpty ? (
          <Empty icon={Lucide.ImageOff}>
            There are no tiles here. The image may be missing, or smaller than one tile.
          </Empty>
        ) : (
          <Palette
            {...{ map, tileset, chosen }}
            zoom={zooms[zoom] ?? 1}
            marked={isMarking ? own : undefined}
          />
        )}
      </section>
      {!isMarking && <CollisionSection {...{ map, chosen }} />}
    </>
  );
}

function Chosen({ map }: { map: PaintedMap }) {
  const { refusal, layout, source, fault } = map;
  if (refusal) {
    return (
      <Empty icon={Lucide.Lock}>
        {refusal}
        {!isPlaying() && !opened.get()?.document && (
          <button onClick={() => attempt(saveAs)}>Save as a scene…</button>
        )}
      </Empty>
    );
  }
  if (layout && source) return <Painting key={source} {...{ map, layout }} />;
  return (
    <Empty icon={Lucide.Image}>
      {source ? fault : 'This map has no tiles to paint with yet.'}
      {!map.fields.map && (
        <SheetPicker map={map}>
          <button className="primary">Choose an image or a tileset…</button>
        </SheetPicker>
      )}
    </Empty>
  );
}

function NoneChosen() {
  const [tree, open] = [useStore(stage)?.tree, useStore(opened)];
  useStore(revision);
  const maps = tree ? tileMapsIn(tree, viewedScene() ?? 0) : [];
  if (tree && !hasMaps())
    return (
      <Empty icon={Lucide.LayoutGrid}>
        To paint tiles, add &quot;maps&quot; to the &quot;modules&quot; option of the game.
      </Empty>
    );
  return (
    <Empty icon={Lucide.LayoutGrid}>
      {maps.length > 0 ? 'Select a tile map to paint it.' : 'This scene has no tile map.'}
      {maps.slice(0, 12).map((id) => (
        <button key={id} onClick={() => select([id])}>
          {tree?.label(id)}
        </button>
      ))}
      {open?.document && (
        <button className="primary" onClick={() => attempt(createTileMap)}>
          New tile map
        </button>
      )}
    </Empty>
  );
}

/** The scene view paints only while this is in sight. */
export function TilesPanel() {
  const map = useStore(paintedMap);
  const element = useRef<HTMLDivElement>(null);
  const [isShown, setShown] = useState(false);
  useEffect(() => watchSize(element.current, () => setShown(!!element.current?.clientWidth)), []);
  useEffect(() => (isShown ? followSelectedMap() : undefined), [isShown]);
  return (
    <div ref={element} className="tiles-panel">
      {map && <MapChooser map={map} />}
      {map ? <Chosen map={map} /> : isShown && <NoneChosen />}
    </div>
  );
}
