// What a project says apart from its levels' contents.

import { fault } from '../fault.js';
import { JsonNode } from '../json-node.js';

export interface LevelEntry {
  /** What follows the "#" in its path: its identifier, and "@" and its world's if another world has that too. */
  readonly name: string;
  readonly world: string;
  /** In its world. */
  readonly x: number;
  readonly y: number;
  /** The level, or what the project keeps of one that has a file of its own. */
  readonly node: JsonNode;
  readonly file: string | undefined;
}

type Definitions = 'layers' | 'entities' | 'tilesets';

function levelsOf(world: JsonNode): LevelEntry[] {
  const layout = world.at('worldLayout').text('Free');
  let [right, bottom] = [0, 0];
  return world
    .at('levels')
    .list()
    .map((node) => {
      // LDtk saves no places for levels that stand in a line.
      const [x, y] = layout.startsWith('Linear')
        ? [right, bottom]
        : [node.at('worldX').number(0), node.at('worldY').number(0)];
      if (layout === 'LinearHorizontal') right += node.at('pxWid').number();
      if (layout === 'LinearVertical') bottom += node.at('pxHei').number();
      const file = node.at('layerInstances').isPresent ? undefined : node.at('externalRelPath').file();
      return {
        name: node.at('identifier').identifier(),
        world: world.at('identifier').text('World'),
        x,
        y,
        node,
        file,
      };
    });
}

export class Project {
  readonly levels: readonly LevelEntry[];
  readonly root: JsonNode;
  readonly #byName = new Map<string, LevelEntry>();
  readonly #byIid: ReadonlyMap<unknown, LevelEntry>;
  readonly #definitions: Record<Definitions, ReadonlyMap<unknown, JsonNode>>;

  constructor(json: unknown) {
    const root = (this.root = new JsonNode(json));
    if (!root.at('jsonVersion').isPresent) throw root.fault('is not an LDtk project');
    const version = root.at('jsonVersion').text();
    if (version.startsWith('0.'))
      throw root.fault(`is from LDtk ${version}. Save it again with 1.0 or later`, 'UNSUPPORTED');
    const all = [root, ...root.at('worlds').list()].flatMap(levelsOf);
    const counts = new Map<string, number>();
    for (const { name } of all) counts.set(name, (counts.get(name) ?? 0) + 1);
    this.levels = all.map((level) =>
      counts.get(level.name) === 1 ? level : { ...level, name: `${level.name}@${level.world}` },
    );
    for (const level of this.levels)
      for (const name of [level.name, `${level.name}@${level.world}`])
        if (!this.#byName.has(name)) this.#byName.set(name, level);
    this.#byIid = new Map(this.levels.map((level) => [level.node.at('iid').value, level]));
    const byUid = (key: Definitions) =>
      new Map(
        root
          .at('defs')
          .at(key)
          .list()
          .map((each) => [each.at('uid').value, each]),
      );
    this.#definitions = { layers: byUid('layers'), entities: byUid('entities'), tilesets: byUid('tilesets') };
  }

  /** With no name, the first. */
  level(name: string): LevelEntry {
    const found = this.#findLevel(name);
    if (found) return found;
    const quoted = (all: Iterable<string>): string =>
      [...all]
        .slice(0, 20)
        .map((each) => `"${each}"`)
        .join(', ');
    const [names, worlds] = [
      quoted(this.levels.map((level) => level.name)),
      quoted(new Set(this.levels.map((level) => level.world))),
    ];
    throw fault(
      'UNKNOWN_NAME',
      names
        ? `It has no level "${name}". Its levels include ${names}. Its worlds are ${worlds}.`
        : 'It has no levels.',
    );
  }

  /**
   * The levels of "World" or "World@1", where the number is a depth. Levels at other depths lie on top of these. None
   * if there is no such world, or a level has that name.
   */
  world(name: string): LevelEntry[] | undefined {
    if (this.#findLevel(name)) return undefined;
    const [, world, given] = /^(.*?)(?:@(-?\d+))?$/s.exec(name) ?? [];
    const all = this.levels.filter((level) => level.world === world);
    const depthOf = ({ node }: LevelEntry): number => node.at('worldDepth').number(0);
    const depths = new Set(all.map(depthOf));
    const depth = given === undefined ? (depths.has(0) ? 0 : [...depths][0]) : Number(given);
    if (depth === undefined || all.length === 0) return undefined;
    if (depths.has(depth)) return all.filter((level) => depthOf(level) === depth);
    throw fault(
      'UNKNOWN_NAME',
      `No level of "${String(world)}" has the depth ${depth}. Theirs are ${[...depths].join(', ')}.`,
    );
  }

  #findLevel(name: string): LevelEntry | undefined {
    return name === '' ? this.levels[0] : (this.#byName.get(name) ?? this.#byIid.get(name));
  }

  levelWith(iid: JsonNode): LevelEntry | undefined {
    return this.#byIid.get(iid.text());
  }

  definition(kind: Definitions, uid: JsonNode): JsonNode {
    const found = this.#definitions[kind].get(uid.whole());
    if (!found) throw uid.fault(`is ${String(uid.value)}, but none of the project's ${kind} has that uid`);
    return found;
  }
}

/** From the project's folder; none for LDtk's built-in icons, which it does not save with a project. */
export function imageOf(tileset: JsonNode): string | undefined {
  return tileset.at('relPath').isPresent ? asImage(tileset.at('relPath').file()) : undefined;
}

/** Of an Aseprite file, LDtk shows the first frame. */
export const asImage = (path: string): string => (/\.(ase|aseprite)$/i.test(path) ? `${path}#frame=0` : path);
