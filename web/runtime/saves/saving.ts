import { EngineError } from '../../bridge/errors.js';
import { Life, NodeAt } from '../../bridge/layout.js';
import { packedFiles } from '../assets/packed-files.js';
import type { Runtime } from '../runtime.js';
import { traitsOf } from './inline-components.js';
import { saveFormat, saveVersion, type Save, type SavedCode, type SavedNode } from './save-format.js';
import { componentsFromSetUp, partsFromSetUp } from './system-updates.js';

/** As for a file. A longer text could be written, but not parsed again. */
const maxSaveLength = 256 * 2 ** 20;

function checkLength(length: number): void {
  if (length <= maxSaveLength) return;
  throw new EngineError('LIMIT_EXCEEDED', 'This game is too large to save: a save may be at most 256 MiB.');
}

/** The core's part of a save, as a JSON object that starts with `opening` in place of its brace. */
export function writeState({ core, faults, ticker }: Runtime, opening = '{'): string {
  // A hook's save must read the same in a page and in a replay of it.
  core.beginSave(!faults.isInPage && !ticker.isBusy);
  try {
    let text = opening + core.nextSavePiece().slice(1);
    for (let piece; (piece = core.nextSavePiece()) !== '';) {
      text += piece;
      checkLength(text.length);
    }
    return text;
  } finally {
    core.endSave();
  }
}

function describeCode(runtime: Runtime): SavedCode {
  const { stateHooks, identities, types } = runtime;
  const states = [...stateHooks.definitions];
  const systems = identities.opening().flatMap((made) => made.systems);
  const inline = types.defined().filter(([, , isNamed]) => !isNamed);
  return {
    systems: Object.fromEntries(
      systems.map((node) => [node.name ?? '', componentsFromSetUp(node).map(({ type }) => type)]),
    ),
    parts: Object.fromEntries(partsFromSetUp(runtime, identities.past).filter(([, ids]) => ids.length > 0)),
    inline: Object.fromEntries(inline.map(([type]) => [type.name, traitsOf(type)])),
    states: Object.fromEntries(states.map(([name, { systems }]) => [name, systems])),
    screens: Object.fromEntries(states.flatMap(([name, { screen }]) => (screen ? [[name, screen]] : []))),
  };
}

/** What belongs to a node goes with it. */
function stillInert({ core, heap, identities }: Runtime): SavedNode[] {
  return (identities.past.inherited?.inert ?? []).filter(({ id, kind }) => {
    const address = core.findNode(id);
    return kind === 'system' || (address !== 0 && heap.byte(address + NodeAt.life) === Life.alive);
  });
}

function write(runtime: Runtime, extras: Partial<Save>): string {
  const { core, identities, journal, nodes, resources, screenCode, types } = runtime;
  for (const screen of nodes.screens.values()) screenCode.note(screen);
  const { inherited } = identities.past;
  const versions = types.defined().map(([{ name }, spec]) => [name, spec.version ?? 1] as const);
  const maps = resources.table
    .all()
    .filter(({ typeName, loaded }) => ['map', 'tileset'].includes(typeName) && loaded);
  const hash = core.hash();
  const heading: Partial<Save> = {
    format: saveFormat,
    version: saveVersion,
    engine: __ORRERY_BUILD__,
    hash,
    versions: Object.fromEntries(versions.filter(([, each]) => each > 1)),
    setUp: [...(inherited?.setUp ?? journal.setUpRoots())],
    code: describeCode(runtime),
    scripted: [...nodes.screens.keys()].filter((name) => screenCode.hasFunctions(name)),
    inert: stillInert(runtime),
    maps: maps.map(({ path }) => path).sort(),
    ...runtime.playLoads.describe(),
    ...extras,
  };
  const made =
    inherited?.madeJson ??
    `[${identities
      .opening()
      .map(({ json }) => json)
      .join()}]`;
  const whole = writeState(runtime, `${JSON.stringify(heading).slice(0, -1)},"made":${made},`);
  identities.noteSaved(hash);
  return whole;
}

export function writeSave(runtime: Runtime): string {
  runtime.bridge.check();
  const files = packedFiles(runtime);
  checkLength(files.reduce((length, { data = '' }) => length + data.length, 0));
  return write(runtime, {
    files,
    settings: [...runtime.resources.settings],
    ...runtime.pendingLoads.describe(),
  });
}

/** For a save that only this same game will restore, and which can so leave out its files. */
export const writeOwnSave = (runtime: Runtime): string => write(runtime, {});
