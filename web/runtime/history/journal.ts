import type { Bridge } from '../../bridge/bridge.js';
import type { ComponentHandle } from '../components/component-handle.js';
import type { Counts, Past } from '../identity/identities.js';
import type { PendingLoads } from '../saves/pending-loads.js';
import type { ChangeLog } from '../session.js';
import { applyEntry, entryFor, entryForWrites, numbersOf, type EntryContext } from './changes.js';
import type { Checkpoints } from './checkpoints.js';
import { awaitedKinds, isInput, type Entry } from './entry.js';
import { LoadGate } from './load-gate.js';
import { isAfter, type Log, type Position } from './log.js';
import { checksAgree, unchecked } from './packing.js';
import { upgradeChange } from './recording-format-1.js';

interface Context extends EntryContext {
  readonly pendingLoads: PendingLoads;
}

type Core = Bridge['core'];

/** The scenes, systems and screens that there are, as "kind name". */
function rootNames({ core, nodes }: Context): string[] {
  const kinds = ['scene', 'system', 'screen'] as const;
  return kinds.flatMap((kind) => nodes.siblings(kind, core.firstRoot()).map(({ name }) => `${kind} ${name}`));
}

/**
 * Logs what changes a game from outside its hooks. After a seek the log reaches into the future: ticks then follow
 * it, until a new change cuts it off.
 */
export class Journal implements ChangeLog {
  readonly gate: LoadGate;
  /** None during set-up, and in a game that neither records nor replays. */
  log: Log | undefined;
  checkpoints: Checkpoints | undefined;
  step = 0;
  cursor = 0;
  /** In ticks. Hashing each one would slow a rollback. */
  checkInterval = 1;
  /** What has happened since set-up. It is kept even for a game with no log. */
  readonly since = { changes: false, input: false, ticks: false };
  /** Whether set-up restored a save. A replay on another machine would not have that save. */
  wasRestoredInSetUp = false;
  /**
   * Set only during a seek or a replay. The author's code runs again when one of its loads finishes, and what it
   * changes then is in the log too. Those changes are collected here as JSON, so that the log's copies are skipped.
   */
  repeatedEntries: string[] | undefined;
  readonly #runtime: Context;
  /** Above 0 in a tick, and within a change that is logged as a whole. */
  #depth = 0;
  #isSetUp = false;
  #setUpRoots: readonly string[] | undefined;
  /** True from a seek or a restore until the game first does something that is not in its log. */
  #hasJumped = false;
  #loggingCore: Core | undefined;
  /** The handles that were written since the last entry, with their numbers from before. */
  readonly #written = new Map<ComponentHandle, readonly number[]>();

  constructor(runtime: Context) {
    this.#runtime = runtime;
    this.gate = new LoadGate(this, runtime.pendingLoads);
  }

  /** For a call that changes the simulation. */
  get core(): Core {
    return this.#runtime.heap.isWatched ? (this.#loggingCore ??= this.#wrapCore()) : this.#runtime.core;
  }

  get hasFuture(): boolean {
    return this.log !== undefined && isAfter(this.log.end, this);
  }

  /** Whether this is within a tick or a logged change. What happens there needs no entry of its own. */
  get isInside(): boolean {
    return this.#depth > 0;
  }

  get isSetUp(): boolean {
    return this.#isSetUp;
  }

  /** The scenes, systems and screens that set-up made. */
  setUpRoots(): readonly string[] {
    return this.#setUpRoots ?? rootNames(this.#runtime);
  }

  noteRestored(): void {
    this.since.ticks = true;
    this.wasRestoredInSetUp ||= !this.#isSetUp;
    this.#watch();
    if (!this.repeatedEntries) this.#branch();
  }

  noteJump(): void {
    this.#hasJumped = true;
  }

  /** The past to use for a restore. One that is being replayed gets the past that it had the first time. */
  pastOfRestore(past: Past): Past {
    const { log } = this;
    if (!log || !this.repeatedEntries) return past;
    return (log.pasts[log.stretchAt(this.cursor + 1)] ??= past);
  }

  /** The run now departs from the log, so the nodes that it makes get new births even where their ids repeat. */
  #branch(counts?: Counts): void {
    const { identities } = this.#runtime;
    if (!this.#hasJumped || !this.#isSetUp) return;
    this.#hasJumped = false;
    identities.past = identities.branch(identities.past, counts ?? identities.counts());
    if (this.log) this.log.pasts[this.log.stretchAt(this.cursor)] = identities.past;
  }

  /** The game is about to tick or to jump, which even set-up may have it do. */
  noteGoing(): void {
    this.#setUpRoots ??= rootNames(this.#runtime);
    this.#runtime.identities.endStage(2);
  }

  /** Set-up is over. */
  begin(log?: Log, checkpoints?: Checkpoints): void {
    Object.assign(this, { log, checkpoints, step: 0, cursor: 0 });
    Object.assign(this.since, { changes: false, input: false, ticks: false });
    this.#isSetUp = true;
    this.#setUpRoots ??= rootNames(this.#runtime);
    this.#runtime.identities.endStage(1);
    if (log) log.pasts[0] = this.#runtime.identities.past;
    this.#watch();
    checkpoints?.take(this);
  }

  /** Stops logging, so that set-up can run again. Returns a function that undoes this. */
  suspend(): () => void {
    const { log, checkpoints, step, cursor } = this;
    const roots = this.#setUpRoots;
    this.setLog(undefined, undefined);
    this.#setUpRoots = undefined;
    this.#isSetUp = this.wasRestoredInSetUp = false;
    this.#watch();
    return () => {
      Object.assign(this, { step, cursor });
      this.#setUpRoots = roots;
      this.#isSetUp = true;
      this.setLog(log, checkpoints);
    };
  }

  setLog(log: Log | undefined, checkpoints: Checkpoints | undefined): void {
    this.log = log;
    this.checkpoints = checkpoints;
    this.#watch();
  }

  /** Runs a change as one entry, whatever calls it makes. One that fails is logged if it `mayFailHalfway`. */
  perform<T>(entry: Entry, change: () => T, mayFailHalfway = true): T {
    if (!this.#runtime.heap.isWatched) return change();
    this.#runtime.online?.admit(entry);
    this.flush();
    this.cutFuture();
    if (mayFailHalfway) this.add(entry);
    const result = this.#within(change);
    if (!mayFailHalfway) this.add(entry);
    return result;
  }

  /** Logs what has happened, unless that is in the course of a tick or of another entry. */
  add(entry: Entry, countsBefore?: Counts): void {
    if (!this.#runtime.heap.isWatched || this.#runtime.bridge.hasEnded()) return;
    this.flush();
    if (this.repeatedEntries) return void this.repeatedEntries.push(JSON.stringify(entry));
    this.cutFuture(countsBefore);
    // Supplying a file before a replay does not count as changing the game.
    if (entry[0] !== '@supply') this.since[isInput(entry) ? 'input' : 'changes'] = true;
    this.log?.add(this.step, entry);
    if (this.log) this.cursor++;
    else this.#watch();
  }

  /**
   * A physics query first applies pending changes to bodies. That is logged, so that a replay does it at the same
   * point.
   */
  beforeQuery(change: string): void {
    const { log } = this;
    if (!log || this.isInside) return;
    this.flush();
    if (this.hasFuture) return;
    let index = this.cursor - 1;
    while (isInput(log.entries[index]) && log.steps[index] === this.step) index--;
    if (log.steps[index] === this.step && log.entries[index]?.[0] !== change) this.add([change]);
  }

  beforeWrite(handle: ComponentHandle): void {
    this.#runtime.online?.admit(['@set', handle.type.name, handle.owner.label()]);
    if (this.#written.has(handle)) return;
    this.cutFuture();
    this.#written.set(handle, numbersOf(handle));
    if (!this.log) this.flush();
  }

  /** Logs the writes to fields that have been collecting. */
  flush(): void {
    if (this.#written.size === 0) return;
    const entries = [...this.#written].map(([handle, before]) => entryForWrites(handle, before));
    this.#written.clear();
    for (const entry of entries) this.add(entry);
  }

  /**
   * Whether a load must wait until the log reaches its end. A load from outside the hooks drops the logged future
   * instead.
   */
  holdsLoads(entry: Entry): boolean {
    const { online } = this.#runtime;
    online?.admitLoad(entry);
    if (online) return online.holdsLoads;
    if (!this.isInside) this.cutFuture();
    return this.repeatedEntries !== undefined || this.hasFuture;
  }

  /** Does a logged change again. */
  apply(entry: Entry): void {
    this.#within(() => {
      applyEntry(this.#runtime, entry);
    });
  }

  beforeTick(): void {
    const { log } = this;
    this.flush();
    this.noteGoing();
    if (log && !this.repeatedEntries) this.#follow();
    if (this.#hasJumped && !this.repeatedEntries && !this.hasFuture) this.#branch();
    if (log?.checks.length === 0) {
      log.sortSetUp();
      log.checks.push(this.#runtime.core.shortHash());
    }
    this.since.ticks = true;
    this.checkpoints?.beginTick();
    this.#depth++;
    this.#watch();
  }

  afterTick(): void {
    const { log, checkpoints } = this;
    this.#depth--;
    this.#watch();
    if (!log || this.#runtime.bridge.hasEnded()) return;
    // A seek does not stop to hash, and a replay does its own comparing.
    const check = this.repeatedEntries ? undefined : this.#check();
    const logged = log.checks[this.step + 1];
    if (check !== undefined && (logged === undefined || !checksAgree(check, logged))) {
      if (this.step > 0 || this.hasFuture) this.#truncate(log, log.checks[0] ?? 0);
      log.checks.push(check);
    }
    this.step++;
    if (!this.repeatedEntries && !this.hasFuture) this.#leaveLog();
    checkpoints?.endTick(this, this.gate.isQuiet);
  }

  #check(): number {
    const { core } = this.#runtime;
    return this.checkInterval === 1 || core.tick() % this.checkInterval === 0 ? core.shortHash() : unchecked;
  }

  /** The game has been rolled back to there, and will be given other input. */
  rollBackTo({ step, cursor }: Position): void {
    Object.assign(this, { step, cursor });
    this.log?.truncate(this);
    this.#hasJumped = false;
  }

  /** A seek or a replay is over. A load that was asked for meanwhile, and is not in the log, is a new change. */
  resume(): void {
    if (!this.hasFuture) this.#leaveLog();
    else if (this.gate.hasUnloggedLoad(() => this.log?.entries.slice(this.cursor) ?? [])) this.cutFuture();
  }

  /** The game has reached the end of the log, so loads no longer wait for it. */
  #leaveLog(counts?: Counts): void {
    this.#branch(counts);
    if (this.#runtime.online) return;
    this.gate.open();
    this.#runtime.resources.background.startDeferred();
  }

  /** The next entry of the log, if it comes before the next tick. */
  dueEntry(): Entry | undefined {
    const { log, cursor } = this;
    const entry = log?.steps[cursor] === this.step ? log.entries[cursor] : undefined;
    return log && entry && (log.entries[cursor] = upgradeChange(this.#runtime, entry));
  }

  /**
   * Applies the entries that are due. `step` cannot wait for a load, so the logged future is dropped at the first one.
   */
  #follow(): void {
    for (let entry; (entry = this.dueEntry()); this.cursor++) {
      if (awaitedKinds.has(entry[0])) {
        this.cutFuture();
        return;
      }
      try {
        this.apply(entry);
      } catch {
        // It failed the first time too, and its caller was told then.
      }
    }
  }

  #truncate(log: Log, firstCheck?: number): void {
    log.truncate(this);
    if (this.step === 0 && firstCheck !== undefined) log.checks.push(firstCheck);
    this.checkpoints?.dropAfter(this);
  }

  /** Drops what the log holds beyond this moment. `counts` are from before the change that is the cause. */
  cutFuture(counts?: Counts): void {
    if (this.repeatedEntries || !this.log || !this.hasFuture) return;
    this.#truncate(this.log);
    this.#leaveLog(counts);
  }

  #within<T>(change: () => T): T {
    this.#depth++;
    this.#watch();
    try {
      return change();
    } finally {
      this.#depth--;
      this.#watch();
    }
  }

  /** Turns the logging of writes on or off. A game with no log only needs to hear of its first change. */
  #watch(): void {
    const needsChanges = this.log !== undefined || !(this.since.changes || this.since.ticks);
    this.#runtime.heap.isWatched = this.#isSetUp && this.#depth === 0 && needsChanges;
  }

  #wrapCore(): Core {
    const runtime = this.#runtime;
    const calls = Object.entries(
      runtime.core as unknown as Record<string, (...values: unknown[]) => unknown>,
    );
    const logged = calls.map(([name, call]) => [
      name,
      (...values: unknown[]) => {
        // The player's keys must not get into a seek or a replay.
        if (name === 'input' && this.repeatedEntries && !this.isInside) return undefined;
        if (runtime.online?.admitCall(name, values) === false) return call(...values);
        this.flush();
        const counts = this.hasFuture ? runtime.identities.counts() : undefined;
        const result = this.#within(() => call(...values));
        this.add(entryFor(runtime, name, values), counts);
        return result;
      },
    ]);
    return Object.fromEntries(logged) as Core;
  }
}
