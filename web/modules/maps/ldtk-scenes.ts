// Adds a level's tiles to the scene that the core has made of its entities.

import { EngineError } from '../../bridge/errors.js';
import { splitLdtkPath } from '../../runtime/assets/ldtk-paths.js';
import type { Resources } from '../../runtime/assets/resources.js';
import type { Scene } from '../../runtime/objects/scene.js';
import { levelTypeName, type Level, type TileSource } from './ldtk-levels.js';

interface Context {
  readonly resources: Resources;
  suggest(name: string, candidates: Iterable<string>): string;
}

export interface TilePlan {
  readonly level: Level;
  /** Those of the option's names that are for the core: those of whole layers. */
  readonly solid: readonly string[];
  addTo(scene: Scene): void;
}

/** The layers of its map that hold some of an IntGrid's values, by what `solid` may call them, such as "Walls.stone". */
const subsetsOf = ({ layer, subsets }: TileSource): [string, string][] =>
  [...(subsets ?? [])].map(([name, inMap]) => [`${layer.name}.${name}`, inMap]);

function addSource(scene: Scene, source: TileSource, isFirst: boolean, solid: readonly string[]): void {
  const { path: map, layer, parts, subsets } = source;
  const add = (name: string, [x, y]: readonly [number, number], TileMap: Record<string, unknown>): void => {
    const position = [layer.offset[0] + x * layer.scale, layer.offset[1] + y * layer.scale] as const;
    // An author may have a component of that name.
    scene.spawn(
      { components: { 'orrery.TileMap': { map, ...TileMap } } },
      { name, layer: layer.name, position, scale: layer.scale },
    );
  };
  parts.forEach(({ name, offset, opacity }, index) => {
    const called = [layer.name, isFirst ? [] : 'tiles', index === 0 ? [] : name].flat().join(' ');
    add(called, offset, {
      layer: name,
      opacity,
      visible: !subsets,
      solid: isFirst && solid.includes(layer.name),
    });
  });
  for (const [name, inMap] of subsetsOf(source))
    if (solid.includes(name)) add(name, [0, 0], { layer: inMap, visible: false, solid: true });
}

/** None unless the path is that of a loaded level. It refuses a wrong `solid`, before anything is made. */
export function planTiles(runtime: Context, path: string, given: unknown): TilePlan | undefined {
  const named = splitLdtkPath(path);
  const level =
    named &&
    (runtime.resources.table.get(`${named.file}#${named.level}`, levelTypeName)?.loaded?.value as
      Level | undefined);
  if (!level) return undefined;
  const solid = [given ?? []].flat().map(String);
  const { map, sources } = level;
  const names = [
    ...map.layers.map(({ name }) => name),
    ...sources.flatMap((source) => subsetsOf(source).map(([name]) => name)),
  ];
  const unknown = solid.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const message = `${path}: solid names "${unknown}", but the level has no layer or IntGrid value of that name.`;
    throw new EngineError('UNKNOWN_NAME', message + runtime.suggest(unknown, names), { file: named.file });
  }
  return {
    level,
    solid: solid.filter((name) => map.layers.some((layer) => layer.name === name)),
    addTo(scene) {
      try {
        sources.forEach((source, index) =>
          addSource(scene, source, sources[index - 1]?.layer !== source.layer, solid),
        );
      } catch (error) {
        scene.destroy();
        throw error;
      }
    },
  };
}
