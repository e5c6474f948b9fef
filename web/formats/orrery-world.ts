// Tiled's .world files: which maps a world has, and where.

import { JsonNode } from './json-node.js';
import { expressionOf } from './world-patterns.js';

export interface WorldMap {
  /** From the world's folder. */
  readonly file: string;
  readonly x: number;
  readonly y: number;
}

function rootOf(json: unknown): JsonNode {
  const root = new JsonNode(json);
  if (root.at('type').value !== 'world' && !root.at('maps').isPresent && !root.at('patterns').isPresent)
    throw root.fault('is not a Tiled world');
  return root;
}

/** Whether `mapsOf` needs the names of the files in the world's folder. */
export const hasPatterns = (json: unknown): boolean => rootOf(json).at('patterns').list().length > 0;

function matchesOf(pattern: JsonNode, names: readonly string[]): WorldMap[] {
  const expression = expressionOf(pattern.at('regexp'));
  const placeOn = (axis: 'X' | 'Y'): ((captured?: string) => number) => {
    const [multiplier, offset] = [pattern.at(`multiplier${axis}`), pattern.at(`offset${axis}`).number(0)];
    if (multiplier.number(1) === 0) throw multiplier.fault('must not be 0');
    return (captured = '') =>
      (/^[-+]?\d{1,8}$/.test(captured) ? Number(captured) : 0) * multiplier.number(1) + offset;
  };
  const [x, y] = [placeOn('X'), placeOn('Y')];
  return names.flatMap((file) => {
    const found = expression.exec(file);
    return found ? [{ file, x: x(found[1]), y: y(found[2]) }] : [];
  });
}

/** A pattern may also match a map's backup or its picture, which are passed over. */
export function mapsOf(json: unknown, namesInFolder: readonly string[]): WorldMap[] {
  const root = rootOf(json);
  const names = namesInFolder.filter((name) => /^[^.].*\.(tmx|tmj|json|xml)$/i.test(name)).sort();
  const listed = root
    .at('maps')
    .list()
    .map((map) => ({ file: map.at('fileName').file(), x: map.at('x').number(0), y: map.at('y').number(0) }));
  const patterns = root.at('patterns').list();
  if (patterns.length > 100) throw root.fault('may have at most 100 patterns', 'LIMIT_EXCEEDED');
  const maps = [...listed, ...patterns.flatMap((pattern) => matchesOf(pattern, names))];
  if (maps.length === 0)
    throw root.fault(patterns.length > 0 ? 'has patterns that match no map in its folder' : 'has no maps');
  return maps;
}
