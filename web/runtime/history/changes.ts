// Turns calls to the core and writes to fields into entries, and back. An entry never holds an address.

import { EngineError } from '../../bridge/errors.js';
import { NodeAt, RowAt } from '../../bridge/layout.js';
import type { Cell } from '../cell.js';
import type { Link } from '../node.js';
import type { FileSettings } from '../resources.js';
import type { Runtime } from '../runtime.js';
import type { Entry } from './log.js';

/** These take a row's address first, which is logged as its owner's id and its type. */
const takeRows = new Set(['writeFields', 'editField', 'disableComponent', 'playAnimation', 'setTile']);

export function entryFor({ heap }: Runtime, name: string, values: readonly unknown[]): Entry {
  if (!takeRows.has(name)) return [name, ...values];
  const [row, ...rest] = values as [number, ...unknown[]];
  return [name, heap.word(heap.word(row + RowAt.owner) + NodeAt.id), heap.half(row + RowAt.type), ...rest];
}

/** Calls `visit` with the place of each number that JavaScript writes straight into a row. */
function forEachNumber(
  cell: Cell,
  visit: (view: Float64Array | Int32Array | Uint8Array, index: number) => void,
): void {
  const { f64, i32, u8 } = cell.heap;
  for (const { type, offset } of cell.type.reflected.fields) {
    const at = cell.row + RowAt.data + offset;
    if (['number', 'angle', 'duration', 'vector2'].includes(type)) visit(f64, at >> 3);
    if (type === 'vector2') visit(f64, (at >> 3) + 1);
    if (type === 'integer') visit(i32, at >> 2);
    if (type === 'boolean' || type === 'enum') visit(u8, at);
  }
}

export function numbersOf(cell: Cell): number[] {
  const numbers: number[] = [];
  forEachNumber(cell, (view, index) => numbers.push(view[index] ?? 0));
  return numbers;
}

/** As the owner, the type, and then the place and value of each number that differs from `before`. */
export function entryForWrites(cell: Cell, before: readonly number[]): Entry {
  const changed = numbersOf(cell).flatMap((now, place) =>
    // JSON has no negative zero, and a typed array reads the text as one.
    Object.is(now, before[place]) ? [] : [place, Object.is(now, -0) ? '-0' : now],
  );
  return ['@set', cell.link.id, cell.type.index, ...changed];
}

function lacking(what: string): never {
  throw new EngineError('INVALID_OPERATION', `this game has no ${what}.`);
}

function linkWith(runtime: Runtime, id: unknown): Link {
  const address = runtime.core.findNode(id as number);
  return address === 0 ? lacking(`node with the id ${String(id)}`) : runtime.nodes.linkAt(address);
}

function cellOf(runtime: Runtime, id: unknown, type: unknown): Cell {
  const isType = typeof type === 'number' && type >= 0 && type < runtime.core.componentTypeCount();
  const link = linkWith(runtime, id);
  return (
    (isType ? link.cell(runtime.types.at(type)) : undefined) ?? lacking(`such component on ${link.label()}`)
  );
}

type Apply = (runtime: Runtime, ...values: never[]) => void;

/** What is more than a call to the core. */
const appliers: Readonly<Record<string, Apply | undefined>> = {
  '@set'(runtime, id: number, type: number, ...changed: number[]) {
    const cell = cellOf(runtime, id, type);
    let place = 0;
    cell.writable();
    forEachNumber(cell, (view, index) => {
      if (changed[0] === place++) view[index] = changed.splice(0, 2)[1] ?? 0;
    });
  },
  '@settle'(runtime) {
    runtime.ticker.settle();
  },
  '@start'(runtime, id: number) {
    runtime.ticker.start(linkWith(runtime, id));
  },
  '@afterLoad'(runtime, id: number) {
    runtime.loadHooks.finishTree(linkWith(runtime, id));
  },
  '@afterAdd'(runtime, id: number, type: number) {
    runtime.loadHooks.finishAdding(linkWith(runtime, id), runtime.types.at(type));
  },
  '@settings'(runtime, path: string, settings: FileSettings) {
    runtime.resources.settings.set(path, settings);
  },
  '@release'(runtime, path: string) {
    runtime.resources.release(path);
  },
  rename(runtime, id: number, name: string) {
    linkWith(runtime, id).name = name;
    runtime.core.rename(id, name);
  },
  createScreen({ core, nodes, screenCode }, name: string, sections: string) {
    screenCode.attach(nodes.known('screen', core.createScreen(name, sections)));
  },
};

function defineAgain({ core, types }: Runtime, entry: Entry): void {
  const [, name, json, isInline] = entry as readonly [string, string, string, boolean];
  const isPlain = (JSON.parse(json) as { hooks: unknown[] }).hooks.length === 0;
  const spec = types.specOf(entry) ?? (isPlain ? {} : lacking(`hooks for the component "${name}"`));
  types.attach(core.defineComponent(name, json, isInline), spec, isInline);
}

export function applyEntry(runtime: Runtime, entry: Entry): void {
  const [kind, ...values] = entry;
  const call = (runtime.core as unknown as Record<string, unknown>)[kind];
  if (takeRows.has(kind)) values.splice(0, 2, cellOf(runtime, values[0], values[1]).row);
  if (kind === 'defineComponent') defineAgain(runtime, entry);
  else if (Object.hasOwn(appliers, kind)) appliers[kind]?.(runtime, ...(values as never[]));
  else if (Object.hasOwn(runtime.core, kind) && typeof call === 'function')
    (call as (...all: unknown[]) => unknown)(...values);
  else lacking(`way to do "${kind}"`);
  if (kind === 'input') return;
  // Whatever JavaScript has cached of lists and of the tree went unchanged past that call.
  runtime.caches.invalidate();
  runtime.nodes.refreshMaps();
}
