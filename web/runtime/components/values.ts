// Values cross the bridge as JSON, with nodes as {"$entity": id}.

import { EngineError, invalid } from '../../bridge/errors.js';
import { GameNode, refOf } from '../nodes/game-node.js';
import type { Session } from '../session.js';

/** What it takes to turn nodes and URLs into JSON, and nodes back. */
export interface ValueContext extends Session {
  readonly nodes: { at(address: number): GameNode | null; living(id: number): GameNode | null };
  readonly resources: { nameOf(url: URL): string };
}

/** The core's own limit, less room for the envelopes around a value. */
const maxDepth = 190;

/** Thrown inside the walk, which adds each key on the way out so that the usual case builds no paths. */
class Refusal extends Error {
  readonly path: string[] = [];

  constructor(
    readonly expected: string,
    readonly value: unknown,
  ) {
    super();
  }
}

function quote(text: string): string {
  const quoted = JSON.stringify(text);
  // Half of a surrogate pair has no UTF-8 form.
  return quoted.includes('\\ud') ? JSON.stringify(text.replace(/\p{Surrogate}/gu, '\uFFFD')) : quoted;
}

const writeReference = (id: number): string => (id === 0 ? 'null' : `{"$entity":${String(id)}}`);

function writeMembers(runtime: ValueContext, object: object, depth: number): string {
  const isList = Array.isArray(object);
  let text = '';
  let key: string | number = '';
  try {
    if (isList) {
      for (key = 0; key < object.length; key++)
        text += (key ? ',' : '') + write(runtime, object[key] ?? null, depth);
      return `[${text}]`;
    }
    for (key of Object.keys(object)) {
      const member = (object as Record<string, unknown>)[key];
      if (member !== undefined) text += `${text ? ',' : ''}${quote(key)}:${write(runtime, member, depth)}`;
    }
    return `{${text}}`;
  } catch (error) {
    if (error instanceof Refusal) error.path.unshift(isList ? `[${String(key)}]` : `.${String(key)}`);
    throw error;
  }
}

function write(runtime: ValueContext, value: unknown, depth: number): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Refusal('a finite number', value);
  if (typeof value === 'number' || typeof value === 'boolean' || value === null) return String(value);
  if (typeof value !== 'object') throw new Refusal('JSON data', value);
  if (depth > maxDepth)
    throw new Refusal('data that does not contain itself, nested at most 190 deep', value);
  if (value instanceof GameNode) {
    if (refOf(value).runtime === runtime) return writeReference(refOf(value).reference);
    throw new EngineError(
      'INVALID_VALUE',
      `Games share nothing, and ${refOf(value).label()} belongs to another.`,
    );
  }
  if (value instanceof URL) return quote(runtime.resources.nameOf(value));
  if ('toJSON' in value && typeof value.toJSON === 'function') {
    return write(runtime, (value.toJSON as () => unknown)(), depth + 1);
  }
  // These keep their contents where JSON cannot see them.
  if (!Array.isArray(value) && (Symbol.iterator in value || typeof Reflect.get(value, 'then') === 'function'))
    throw new Refusal('JSON data', value);
  // Another library's vector may have only getters.
  const isHiddenVector = 'x' in value && 'y' in value && !Object.hasOwn(value, 'x');
  return writeMembers(runtime, isHiddenVector ? { x: value.x, y: value.y } : value, depth + 1);
}

/**
 * Undefined gives empty text. Whatever JSON would silently change or drop is an error that names its place.
 * `depth` is how many objects and arrays will be around it.
 */
export function encode(runtime: ValueContext, value: unknown, subject: string, depth = 0): string {
  try {
    return value === undefined ? '' : write(runtime, value, depth);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const path = error.path.slice(0, 8).join('');
    const place =
      subject.includes(' ') && path ? `In ${subject}, ${path.replace(/^\./, '')}` : subject + path;
    throw invalid(place, error.expected, error.value);
  }
}

/** A reference to a destroyed node is null, unless `keepsDead` and the node is still known. */
export function decode(runtime: ValueContext, json: string, keepsDead = false): unknown {
  if (!json.includes('"$entity"')) return JSON.parse(json);
  return JSON.parse(json, (_key, value: unknown) => {
    const id = (value as { $entity?: unknown } | null)?.$entity;
    if (typeof id !== 'number' || Object.keys(value as object).length !== 1) return value;
    return keepsDead ? runtime.nodes.at(runtime.core.findNode(id)) : runtime.nodes.living(id);
  });
}

/** So that a write to a copy fails, rather than being lost. */
export function freezeData<T>(value: T): T {
  if (typeof value !== 'object' || value === null || value instanceof GameNode) return value;
  for (const member of Object.values(value)) freezeData(member);
  return Object.freeze(value);
}
