// How the chosen tiles collide.

import { useMemo, useState, type PointerEvent } from 'react';
import {
  collisionByTile,
  cornersOf,
  isSameCollision,
  presetsFor,
  withCollision,
  type Collision,
  type Corner,
} from '../../model/tiles/collision-groups.js';
import { pictureOf, setFields, type PaintedMap } from '../../model/tiles/painted-map.js';
import { track } from '../../ui/dragging.js';
import { TileGrid } from './pictures.js';

interface PolygonProps {
  readonly corners: readonly Corner[];
  readonly size: Corner;
  readonly isOneWay: boolean;
  readonly onChange: (corners: readonly Corner[]) => void;
}

/** Its corners are dragged, and snap to the tile's pixels. The middle of an edge gives a new one. */
function Polygon({ corners, size: [width, height], isOneWay, onChange }: PolygonProps) {
  const [draft, setDraft] = useState<readonly Corner[]>();
  const shown = draft ?? corners;
  const drag = (down: PointerEvent<SVGElement>, at: number, replaced: number): void => {
    const box = down.currentTarget.ownerSVGElement?.getBoundingClientRect();
    if (!box || down.button !== 0) return;
    const snapped = (part: number, side: number): number => Math.round(Math.max(0, Math.min(1, part)) * side);
    let next = corners;
    track(down, {
      move({ clientX, clientY }) {
        const corner = [
          snapped((clientX - box.left) / box.width, width),
          snapped((clientY - box.top) / box.height, height),
        ] as const;
        setDraft((next = corners.toSpliced(at, replaced, corner)));
      },
      end(outcome) {
        setDraft(undefined);
        // A corner that is dropped on its neighbour is gone.
        if (outcome === 'keep')
          onChange(next.filter((corner, index) => corner.join() !== next.at(index - 1)?.join()));
      },
    });
  };
  const radius = Math.max(width, height) / 22;
  return (
    <svg viewBox={`0 0 ${width} ${height}`} role="group" aria-label="Collision shape">
      <polygon className={`shape ${isOneWay ? 'one-way' : ''}`} points={shown.join(' ')} />
      {shown.map(([x, y], at) => {
        const [nextX, nextY] = shown[(at + 1) % shown.length] ?? [x, y];
        return (
          <circle
            key={at}
            className="middle"
            cx={(x + nextX) / 2}
            cy={(y + nextY) / 2}
            r={radius * 0.75}
            onPointerDown={(down) => drag(down, at + 1, 0)}
          >
            <title>Drag to add a corner</title>
          </circle>
        );
      })}
      {shown.map(([x, y], at) => (
        <circle
          key={at}
          cx={x}
          cy={y}
          r={radius}
          onPointerDown={(down) => drag(down, at, 1)}
          onDoubleClick={() => corners.length > 3 && onChange(corners.toSpliced(at, 1))}
        >
          <title>Drag to move this corner, or double-click to remove it</title>
        </circle>
      ))}
    </svg>
  );
}

function Shapes({ map, chosen }: { map: PaintedMap; chosen: readonly number[] }) {
  const [first = 0] = chosen;
  const gids = useMemo(() => [first], [first]);
  const [, , , width = 16, height = 16] = (map.layout && pictureOf(map.layout, first)) ?? [];
  const tileSize = [width, height] as const;
  const { collision: groups, tileset } = map.fields;
  const byTile = collisionByTile(groups);
  // A tile of a Tiled tileset that is in no group has the shapes that Tiled gave it.
  const current = byTile.get(first) ?? (tileset ? undefined : {});
  const isShared = !!current && chosen.every((gid) => isSameCollision(byTile.get(gid) ?? {}, current));
  const set = (next: Collision | undefined): void => {
    const isUsual = !next || (!tileset && isSameCollision(next, {}));
    setFields(map, 'Set collision', {
      collision: withCollision(groups, chosen, next ?? {}, { tileSize, isUsual }),
    });
  };
  const oneWay = current?.oneWay ?? false;
  const scale = 128 / Math.max(width, height);
  return (
    <div className="collision">
      <div className="shape-editor">
        <TileGrid
          map={map}
          gids={gids}
          columns={1}
          width={Math.round(width * scale)}
          height={Math.round(height * scale)}
        />
        {current && (
          <Polygon
            corners={cornersOf(current, tileSize)}
            size={tileSize}
            isOneWay={oneWay}
            onChange={(points) => set({ oneWay, points })}
          />
        )}
      </div>
      <div>
        <div className="presets">
          {presetsFor(tileSize).map(([name, preset]) => (
            <button
              key={name}
              className="icon-button"
              aria-label={name}
              title={name}
              aria-pressed={isShared && isSameCollision({ ...preset, oneWay }, current)}
              onClick={() => set({ ...preset, oneWay })}
            >
              <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none">
                <rect width={width} height={height} />
                <polygon points={cornersOf(preset, tileSize).join(' ')} />
              </svg>
            </button>
          ))}
        </div>
        <label title="They only stop what comes from above">
          <input
            type="checkbox"
            checked={oneWay}
            disabled={current?.solid === false}
            onChange={() => set({ ...current, oneWay: !oneWay })}
          />
          One-way
        </label>
        {tileset && current ? (
          <button onClick={() => set(undefined)}>As in the tileset</button>
        ) : (
          <p className="faint">
            {!current
              ? 'As in the tileset.'
              : isShared
                ? 'Drag the corners for any other shape.'
                : 'The chosen tiles differ.'}
          </p>
        )}
      </div>
    </div>
  );
}

export function CollisionSection({ map, chosen }: { map: PaintedMap; chosen: readonly number[] }) {
  const { solid } = map.fields;
  const subject = chosen.length === 1 ? `tile ${chosen.join()}` : `${chosen.length} tiles`;
  const isEditable = solid && !map.fields.map && chosen.length > 0;
  return (
    <section aria-label="Collision">
      <header>
        <h3>Collision {isEditable && <span className="faint">of {subject}</span>}</h3>
        <label title="Whether this map's tiles collide at all">
          <input
            type="checkbox"
            checked={solid}
            onChange={() => setFields(map, 'Set solid', { solid: !solid })}
          />
          Solid map
        </label>
      </header>
      {isEditable && <Shapes {...{ map, chosen }} />}
      {solid && map.fields.map && (
        <p className="faint">These tiles have the shapes that the file of the map gives them.</p>
      )}
    </section>
  );
}
