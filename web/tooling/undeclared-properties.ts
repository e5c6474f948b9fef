// Any name is a valid property, so a misspelt one silently sets nothing. This finds those that no component declares.

import type { Entity } from '../runtime/objects/entity.js';
import type { Definition, DefinitionContents } from '../runtime/objects/game.js';
import type { Runtime } from '../runtime/runtime.js';
import type { Scene } from '../runtime/objects/scene.js';
import { reflect } from './schema/reflection.js';

export interface UndeclaredProperty {
  readonly name: string;
  /** The name of the definition or entity that has it; perhaps empty. */
  readonly owner: string;
  readonly advice: string;
}

/** The reader of maps acts on these itself. */
const mapProperties = ['solid', 'oneWay'];

/** A scene's entities, parents first. It does not recurse, since a tree may be deep. */
export function entitiesOf(scene: Scene): Entity[] {
  const entities = scene.layers.flatMap((layer) => layer.entities);
  for (const entity of entities) for (const child of entity.children) entities.push(child);
  return entities;
}

function findUndeclared(
  runtime: Runtime,
  owners: Iterable<[string, object]>,
  known: string[],
): UndeclaredProperty[] {
  const declared = new Set(known);
  const qualified = new Map<string, string>();
  for (const type of reflect(runtime).components.values()) {
    for (const { name } of type.fields) {
      declared.add(type.builtIn ? `${type.name}.${name}` : name).add(`${type.name}.${name}`);
      if (type.builtIn && !qualified.has(name)) qualified.set(name, `${type.name}.${name}`);
    }
  }
  const undeclared = new Map<string, UndeclaredProperty>();
  for (const [owner, properties] of owners) {
    for (const name of Object.keys(properties)) {
      if (declared.has(name) || undeclared.has(name)) continue;
      const builtIn = qualified.get(name);
      const advice = builtIn
        ? ` A built-in's field is written as "${builtIn}".`
        : runtime.suggest(name, declared);
      undeclared.set(name, { name, owner, advice });
    }
  }
  return [...undeclared.values()];
}

/** The first use of each property that no component declares. The file must have loaded. */
export function undeclaredInDefinitions(runtime: Runtime, path: string, text: string): UndeclaredProperty[] {
  const definitions = JSON.parse(runtime.core.normalizeRelaxedJson(text, path)) as Record<string, Definition>;
  const owners: [string, object][] = [];
  const add = (owner: string, contents: DefinitionContents | null): void => {
    owners.push([owner, contents?.properties ?? {}]);
    for (const child of Object.values(contents?.children ?? {})) add(owner, child);
  };
  for (const [name, definition] of Object.entries(definitions)) add(name, definition);
  return findUndeclared(runtime, owners, []);
}

/** The same for properties that entities have and their definitions do not. */
export function undeclaredInScene(runtime: Runtime, scene: Scene): UndeclaredProperty[] {
  const owners = entitiesOf(scene).map((entity): [string, object] => [
    entity.name,
    (JSON.parse(runtime.core.ownPropertiesOf(entity.id)) as object | null) ?? {},
  ]);
  return findUndeclared(runtime, owners, mapProperties);
}
