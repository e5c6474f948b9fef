// LDtk's fields as Tiled's custom properties.

import { digestOf } from '../digest.js';
import type { JsonNode } from '../json-node.js';
import { imageOf, type Project } from './project.js';

export interface FieldContext {
  readonly project: Project;
  readonly level: JsonNode;
  /** The path that loads one of the project's levels. */
  readonly pathOf: (level: string) => string;
  /** From the game's assets, given a path from the project's folder. */
  readonly fileOf: (path: string) => string;
  /** The centre of a cell of the entity's layer, in the scene. */
  readonly centerOf: (column: number, row: number) => object;
  /** The ids of this level's entities, by their iids. */
  readonly ids: ReadonlyMap<string, number>;
}

/** The same in every level, and whatever else is added or removed. */
export const idOf = (iid: string): number => (digestOf(iid) >>> 2) + 1;

function referenceTo(target: JsonNode, { ids, level, pathOf, project }: FieldContext): object {
  const iid = target.at('entityIid').text();
  const other =
    target.at('levelIid').value === level.at('iid').value
      ? undefined
      : project.levelWith(target.at('levelIid'));
  return other
    ? { type: 'class', value: { level: pathOf(other.name), id: idOf(iid) } }
    : { type: 'object', value: ids.get(iid) ?? 0 };
}

function typed(type: string, value: JsonNode, context: FieldContext): object {
  if (!value.isPresent) return { type: 'class', value: null };
  if (type === 'EntityRef') return referenceTo(value, context);
  if (type === 'Point')
    return { type: 'class', value: context.centerOf(value.at('cx').number(), value.at('cy').number()) };
  if (type === 'Color' || type === 'FilePath')
    return { type: type === 'Color' ? 'color' : 'file', value: value.text() };
  if (type !== 'Tile') return { type: 'class', value: value.value };
  const image = imageOf(context.project.definition('tilesets', value.at('tilesetUid')));
  const [x, y, width, height] = ['x', 'y', 'w', 'h'].map((key) => value.at(key).number());
  return {
    type: 'class',
    value: { image: image === undefined ? null : context.fileOf(image), x, y, width, height },
  };
}

/** A field with no value is left out, so that the definition's stands. */
export function propertiesOf(owner: JsonNode, context: FieldContext): object[] {
  return owner
    .at('fieldInstances')
    .list()
    .flatMap((field) => {
      const [name, type, value] = [
        field.at('__identifier').text(),
        field.at('__type').text(),
        field.at('__value'),
      ];
      const itemType = /^Array<(.*)>$/.exec(type)?.[1];
      if (itemType !== undefined)
        return [{ name, type: 'list', value: value.list().map((item) => typed(itemType, item, context)) }];
      return value.isPresent ? [{ name, ...typed(type, value, context) }] : [];
    });
}
