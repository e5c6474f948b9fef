// A level as a Tiled map with an object layer for each of its layers. Tiles are in maps of their own.

import { idOf, propertiesOf, type FieldContext } from './fields.js';
import type { JsonNode } from '../json-node.js';
import { backgroundOf, lookOf, Pictures } from './pictures.js';
import { imageOf, type LevelEntry, type Project } from './project.js';

export interface LevelLayer {
  readonly node: JsonNode;
  readonly name: string;
  /** Where its top left is in the scene. */
  readonly offset: readonly [number, number];
  readonly scale: number;
}

export interface LevelMap {
  /** Each entity is on a line of its own, from line 2. */
  readonly json: string;
  /** By those lines. */
  readonly iids: readonly string[];
  /** Lowest first. */
  readonly layers: readonly LevelLayer[];
}

export type Paths = Pick<FieldContext, 'pathOf' | 'fileOf'>;

function objectOf(
  entity: JsonNode,
  { offset, scale }: LevelLayer,
  context: FieldContext,
  pictures: Pictures,
): object {
  const { project, ids } = context;
  const [[x, y], [pivotX, pivotY]] = [entity.at('px').pair(), entity.at('__pivot').pair()];
  const [width, height] = [entity.at('width').number(undefined, 0), entity.at('height').number(undefined, 0)];
  const tile = entity.at('__tile');
  const image = tile.isPresent ? imageOf(project.definition('tilesets', tile.at('tilesetUid'))) : undefined;
  const definition = project.definition('entities', entity.at('defUid'));
  const tags = entity
    .at('__tags')
    .list()
    .map((tag) => ({ type: 'string', value: tag.text() }));
  const name = entity.at('__identifier').text();
  return {
    ...{
      id: ids.get(entity.at('iid').text()),
      name,
      type: name,
      width: width * scale,
      height: height * scale,
    },
    x: offset[0] + (x - pivotX * width) * scale,
    y: offset[1] + (y - pivotY * height) * scale,
    ...(image && lookOf(entity, definition, image, scale, pictures)),
    properties: [
      ...(tags.length > 0 ? [{ name: 'tags', type: 'list', value: tags }] : []),
      ...propertiesOf(entity, context),
    ],
  };
}

/** LDtk's factor says how much a layer follows the camera. One that it scales for that does so about the level's centre. */
function placeLayer(
  project: Project,
  node: JsonNode,
  center: readonly [number, number],
): [LevelLayer, settings: object] {
  const definition = project.definition('layers', node.at('layerDefUid'));
  const factors = ['parallaxFactorX', 'parallaxFactorY'].map((key) =>
    definition.at(key).number(0, -1, 1),
  ) as [number, number];
  const isScaled = definition.at('parallaxScaling').value !== false;
  const scale = isScaled ? Math.max(1 - factors[0], 0.01) : 1;
  const offsetOf = (key: string, axis: 0 | 1): number =>
    node.at(key).number(0) * scale + (isScaled ? center[axis] * factors[axis] : 0);
  const name = node.at('__identifier').identifier();
  return [
    { node, name, scale, offset: [offsetOf('__pxTotalOffsetX', 0), offsetOf('__pxTotalOffsetY', 1)] },
    {
      ...{ type: 'objectgroup', name, draworder: 'index', visible: node.at('visible').value !== false },
      ...{
        opacity: node.at('__opacity').number(1, 0, 1),
        parallaxx: 1 - factors[0],
        parallaxy: 1 - factors[1],
      },
    },
  ];
}

function describe(project: Project, entry: LevelEntry, level: JsonNode, { pathOf }: Paths): object {
  const neighbours = level
    .at('__neighbours')
    .list()
    .flatMap((each) => {
      const other = each.at('levelIid').isPresent ? project.levelWith(each.at('levelIid')) : undefined;
      return other
        ? [
            {
              level: pathOf(other.name),
              direction: each.at('dir').text(),
              x: other.x - entry.x,
              y: other.y - entry.y,
            },
          ]
        : [];
    });
  const { name, world, x, y } = entry;
  return { name, world, x, y, depth: level.at('worldDepth').number(0), neighbours };
}

export function readLevel(project: Project, entry: LevelEntry, level: JsonNode, paths: Paths): LevelMap {
  const [width, height] = [level.at('pxWid').whole(1, 2 ** 22), level.at('pxHei').whole(1, 2 ** 22)];
  const nodes = level.at('layerInstances').list().reverse();
  const iids = nodes.flatMap((node) =>
    node
      .at('entityInstances')
      .list()
      .map((entity) => entity.at('iid').text()),
  );
  const [ids, taken] = [new Map<string, number>(), new Set<number>()];
  for (const iid of iids) {
    let id = idOf(iid);
    while (taken.has(id)) id++;
    ids.set(iid, id);
    taken.add(id);
  }
  const pictures = new Pictures();
  const contextOf = (
    grid: number,
    { offset, scale }: Pick<LevelLayer, 'offset' | 'scale'>,
  ): FieldContext => ({
    ...{ ...paths, project, level, ids },
    centerOf: (column, row) => ({
      x: offset[0] + (column + 0.5) * grid * scale,
      y: offset[1] + (row + 0.5) * grid * scale,
    }),
  });
  const placed = nodes.map((node) => placeLayer(project, node, [width / 2, height / 2]));
  if (new Set(placed.map(([{ name }]) => name)).size < placed.length)
    throw level.fault('has two layers of one name');
  const layers = placed.map(([layer, settings]) => {
    const context = contextOf(layer.node.at('__gridSize').number(undefined, 1), layer);
    const lines = layer.node
      .at('entityInstances')
      .list()
      .map((entity) => `\n${JSON.stringify(objectOf(entity, layer, context, pictures))}`);
    return `${JSON.stringify(settings).slice(0, -1)},"objects":[${lines.join()}]}`;
  });
  layers.unshift(...backgroundOf(level, pictures).map((layer) => JSON.stringify(layer)));
  const fields = propertiesOf(
    level,
    contextOf(project.root.at('defaultGridSize').number(16, 1), { offset: [0, 0], scale: 1 }),
  );
  const head = JSON.stringify({
    ...{
      orientation: 'orthogonal',
      width,
      height,
      tilewidth: 1,
      tileheight: 1,
      parallaxoriginx: width / 2,
      parallaxoriginy: height / 2,
    },
    backgroundcolor: level.at('__bgColor').text('#000000'),
    properties: [{ name: 'ldtk', type: 'class', value: describe(project, entry, level, paths) }, ...fields],
    tilesets: [pictures.tileset],
  });
  return {
    json: `${head.slice(0, -1)},"layers":[${layers.join()}]}`,
    iids,
    layers: placed.map(([layer]) => layer),
  };
}
