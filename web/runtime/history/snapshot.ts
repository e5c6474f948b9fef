import type { Supplied } from '../assets/files.js';
import type { Need } from '../assets/request.js';
import { isInCore, type Holdings } from '../assets/resource-table.js';
import type { Resources } from '../assets/resources.js';
import type { DefinedTypes, ComponentTypes } from '../components/component-types.js';
import type { Past } from '../identity/identities.js';
import type { World } from '../nodes/nodes.js';
import type { Kinds } from '../objects/node.js';
import type { PendingLoads } from '../saves/pending-loads.js';
import type { Faults } from '../ticks/faults.js';
import { MemoryCopies, putBack, type MemoryCopy } from './memory-copies.js';
import type { ScreenFunctions, ScreenCode } from './screen-code.js';

/** The parts of a game that must agree with its memory. */
export interface SnapshotContext extends World<Kinds> {
  readonly types: ComponentTypes;
  readonly resources: Resources;
  readonly screenCode: ScreenCode;
  readonly faults: Faults;
  readonly pendingLoads: PendingLoads;
  readonly journal: World['journal'] & { noteJump(): void };
  readonly ticker: World['ticker'] & { alpha: number };
}

/** A game between two ticks: its memory, and the little in JavaScript that must agree with that. */
export interface Snapshot {
  readonly memory: MemoryCopy;
  readonly types: DefinedTypes;
  readonly holdings: Holdings;
  readonly screens: ScreenFunctions;
  readonly switchedOff: ReadonlyMap<string, unknown>;
  readonly supplied: ReadonlyMap<string, Supplied>;
  /** `Identities.additions`. */
  readonly additions: number;
  /** What fields had named, and had not arrived. */
  readonly awaited: readonly Need[];
}

export function takeSnapshot(
  runtime: SnapshotContext,
  copies = new MemoryCopies(runtime.bridge),
  like?: Snapshot,
): Snapshot {
  return snapshotWith(runtime, copies.take(like?.memory));
}

export function snapshotWith(runtime: SnapshotContext, memory: MemoryCopy): Snapshot {
  const { resources, types } = runtime;
  return {
    memory,
    types: types.defined(),
    holdings: resources.table.holdings(),
    screens: runtime.screenCode.copy(runtime.nodes.screens.values()),
    switchedOff: new Map(runtime.faults.switchedOff),
    supplied: resources.files.allSupplied(),
    additions: runtime.identities.additions,
    awaited: resources.background.awaited(),
  };
}

/**
 * Runs `jump`, which replaces the core's state, and has every object find its place in the new one. With `isUnnoticed`,
 * sounds go on and menus stay as they are.
 */
export function rewind(
  runtime: SnapshotContext,
  types: DefinedTypes,
  jump: () => void,
  isUnnoticed = false,
): void {
  const { nodes, screenCode } = runtime;
  for (const screen of nodes.screens.values()) screenCode.note(screen);
  jump();
  runtime.faults.switchedOff.clear();
  runtime.pendingLoads.mustEnterAgain = false;
  runtime.journal.noteJump();
  runtime.rewinds++;
  runtime.types.noteRewound(types);
  nodes.noteRewound();
  for (const screen of nodes.screens.values()) screenCode.attach(screen);
  for (const listener of runtime.onMemoryReplaced) listener();
  if (isUnnoticed) return;
  runtime.ticker.alpha = 1;
  runtime.resources.onArtChanged();
  for (const listener of runtime.onRewound) listener();
}

/** A rollback gives `unbindRecent`, which runs just before memory is put back. The jump then goes unnoticed. */
export function revertTo(
  runtime: SnapshotContext,
  snapshot: Snapshot,
  past: Past,
  unbindRecent?: () => void,
): void {
  const { identities, resources } = runtime;
  const jump = (): void => {
    unbindRecent?.();
    putBack(runtime.bridge, snapshot.memory);
    Object.assign(identities, { past, additions: snapshot.additions });
    // What was read from a file that is now another must be read again.
    const stale = resources.files.revert(snapshot.supplied).flatMap((path) => resources.table.at(path));
    for (const entry of stale) if (!isInCore(entry)) resources.table.remove(entry);
    resources.table.revert(snapshot.holdings);
    resources.background.startOver(snapshot.awaited);
    runtime.screenCode.revert(snapshot.screens);
  };
  rewind(runtime, snapshot.types, jump, unbindRecent !== undefined);
  runtime.faults.switchedOff = new Map(snapshot.switchedOff);
}
