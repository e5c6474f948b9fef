// A scene file as entries by id, and back. The layout is that of src/formats/scene/scene_writer.cpp.

import type { Runtime } from '../../runtime/runtime.js';
import { rootKey, type Entries, type Entry } from './entries.js';
import { isData, isSame, referenceIn, without, type Data } from './records.js';
import { checkScene } from './scene-check.js';
import type { Vocabulary } from './vocabulary.js';

const recordsIn = (holder: Data, key: string): Data[] => {
  const list = holder[key];
  return Array.isArray(list) ? list.filter(isData) : [];
};

function toEntries(root: Data, vocabulary: Vocabulary): Entries {
  // A scene without these gets them when it is loaded.
  const orDefault = (records: Data[]): Data[] => (records.length > 0 ? records : [{ name: 'main' }]);
  const [cameras, layers] = [orDefault(recordsIn(root, 'cameras')), orDefault(recordsIn(root, 'layers'))];
  const all = [root, ...cameras, ...layers, ...layers.flatMap((layer) => recordsIn(layer, 'entities'))];
  let highest = all.reduce((most, { id }) => Math.max(most, Number(id) || 0), 0);
  const idOf = ({ id }: Data): number => Number(id) || ++highest;

  const scene = { ...without(root, 'cameras', 'layers'), id: idOf(root) };
  const entries = new Map<number, Entry & { children: number[] }>();
  entries.set(rootKey, { kind: 'scene', data: scene, parent: rootKey, children: [] });
  const add = (kind: Entry['kind'], record: Data, parent: number): number => {
    const id = idOf(record);
    const above = entries.get(parent);
    if (entries.has(id) || !above) throw new Error('The ids of the scene do not form a tree.');
    const data = vocabulary.spellOutReferences(without(record, 'id', 'parent', 'entities'));
    entries.set(id, { kind, data, parent, children: [] });
    above.children.push(id);
    return id;
  };
  for (const camera of cameras) add('camera', camera, rootKey);
  for (const layer of layers) {
    const id = add('layer', layer, rootKey);
    for (const entity of recordsIn(layer, 'entities')) add('entity', entity, Number(entity.parent) || id);
  }
  return entries;
}

/** Parses a scene file. Unknown names and invalid values are kept; any other fault throws an EngineError. */
export function parseScene(runtime: Runtime, vocabulary: Vocabulary, text: string, path: string): Entries {
  const parse = (): Entries =>
    toEntries(JSON.parse(runtime.core.normalizeJson(text, path)) as Data, vocabulary);
  try {
    checkScene(runtime, text, path);
  } catch (fault) {
    let entries;
    try {
      entries = parse();
    } catch {
      throw fault;
    }
    const known = knownEntries(entries, vocabulary);
    if ([...entries].every(([id, { data }]) => isSame(data, known.get(id)?.data))) throw fault;
    checkScene(runtime, printScene(known), path);
    return entries;
  }
  return parse();
}

export function knownEntries(entries: Entries, vocabulary: Vocabulary): Entries {
  return new Map(
    [...entries].map(([id, entry]) => [id, { ...entry, data: vocabulary.knownPart(entry.data, entry.kind) }]),
  );
}

function layOut(value: unknown, indent: string): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  if (isList && value.every((item) => item === null || (typeof item !== 'object' && item !== undefined)))
    return `[${value.map((item) => JSON.stringify(item)).join(', ')}]`;
  const inner = `${indent}  `;
  const members = Object.entries(value as Data).filter(([, member]) => member !== undefined);
  const parts = members.map(
    ([key, member]) => (isList ? '' : `${JSON.stringify(key)}: `) + layOut(member, inner),
  );
  const isFlat = parts.length === 0 || referenceIn(value) !== undefined;
  const body = isFlat ? parts.join(', ') : `\n${inner}${parts.join(`,\n${inner}`)}\n${indent}`;
  return isList ? `[${body}]` : `{${body}}`;
}

function entitiesUnder(layer: Entry, entries: Entries): Data[] {
  const records = [];
  const pending = layer.children.toReversed();
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    const entry = entries.get(id);
    if (!entry) continue;
    const { name, definition, part, ...rest } = entry.data;
    const parent = entries.get(entry.parent) === layer ? undefined : entry.parent;
    records.push({ id, name, definition, part, parent, ...rest });
    for (const child of entry.children.toReversed()) pending.push(child);
  }
  return records;
}

export function printScene(entries: Entries): string {
  const { data: scene = {}, children = [] } = entries.get(rootKey) ?? {};
  const cameras = [];
  const layers = [];
  for (const id of children) {
    const entry = entries.get(id);
    if (entry?.kind === 'camera') cameras.push({ id, ...entry.data });
    if (entry?.kind === 'layer') layers.push({ id, ...entry.data, entities: entitiesUnder(entry, entries) });
  }
  const head = { $schema: scene.$schema, format: scene.format, version: scene.version, id: scene.id };
  return `${layOut({ ...head, ...scene, cameras, layers }, '')}\n`;
}
