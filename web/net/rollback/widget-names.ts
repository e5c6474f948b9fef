// A widget's use names it by its id. If it was made in a predicted tick, a rollback may give that id to another. So such
// a use also says what the widget is like, and every machine then looks for the one that is so.

import { digestOf } from '../../formats/digest.js';
import type { Runtime } from '../../runtime/runtime.js';

interface Reference {
  readonly $entity: number;
  /** Its likeness, and the last id that was confirmed before it was made. */
  readonly like?: readonly [likeness: number, after: number];
}

/** How far a rollback may have moved a widget's id. */
const longestShift = 512;
/** The fields that say what a widget is for. */
const purposes = {
  Box: ['send', 'player'],
  Label: ['text', 'markup'],
  Button: ['value', 'go', 'push', 'opens'],
  Setting: ['name'],
} as const;

const isReference = (value: unknown): value is Reference =>
  typeof (value as Partial<Reference> | null)?.$entity === 'number';

function likenessOf({ core, nodes }: Runtime, id: number): number | undefined {
  const parts: unknown[] = [];
  for (let box = nodes.maybe('entity', core.findNode(id)); box?.has('Box'); box = box.parent) {
    parts.push(box.name, box.parent?.has('Box') && box.parent.children.indexOf(box));
    for (const [type, fields] of Object.entries(purposes))
      for (const field of box.has(type) ? fields : [])
        parts.push(Reflect.get(box.get(type) as object, field));
  }
  // An entity in a button's value has an id that moves too.
  const text = JSON.stringify(parts, (key, value: unknown) => (/^(id|\$entity)$/.test(key) ? 0 : value));
  return parts.length > 0 ? digestOf(text) : undefined;
}

/** Adds their likenesses to the widgets of a use whose ids are above `lastConfirmedId`. */
export function describeWidgets(runtime: Runtime, json: string, lastConfirmedId: number): string {
  const describe = (part: unknown): unknown => {
    const likeness =
      isReference(part) && part.$entity > lastConfirmedId ? likenessOf(runtime, part.$entity) : undefined;
    return likeness === undefined ? part : { ...(part as Reference), like: [likeness, lastConfirmedId] };
  };
  return JSON.stringify((JSON.parse(json) as unknown[]).map(describe));
}

function find(runtime: Runtime, id: number, likeness: number, after: number): number | undefined {
  for (let shift = 0; shift <= longestShift; shift++) {
    for (const each of [id - shift, id + shift])
      if (each > after && each <= runtime.core.lastId() && likenessOf(runtime, each) === likeness)
        return each;
  }
  return undefined;
}

/** The use with the ids that its widgets have now; none if one of them never came to be. */
export function findWidgets(runtime: Runtime, json: string): string | undefined {
  if (!json.includes('"like"')) return json;
  const parts = (JSON.parse(json) as unknown[]).map((part) => {
    if (!isReference(part) || !part.like) return part;
    const id = find(runtime, part.$entity, ...part.like);
    return id === undefined ? undefined : { $entity: id };
  });
  return parts.includes(undefined) ? undefined : JSON.stringify(parts);
}
