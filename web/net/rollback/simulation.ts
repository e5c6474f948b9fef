import { LocalPart } from '../../bridge/layout.js';
import type { Frame } from '../../protocol/frames.js';
import type { Need } from '../../runtime/assets/request.js';
import { unchecked } from '../../runtime/history/packing.js';
import type { Engine } from '../engine.js';
import type { Inputs } from '../room/inputs.js';
import { Effects } from './effects.js';
import type { Guard } from './guard.js';
import type { InputCodec } from './input-codec.js';
import { Loads } from './loads.js';
import { SpawnRecognizer } from './recognizer.js';
import { Snapshots } from './snapshots.js';
import { adoptState, captureState, restoreOwnState, type SharedState } from './shared-state.js';

/** In ticks: between the hashes that players compare, and between copies of memory when there is no rollback. */
export const checkInterval = 30;
const copyInterval = 3;
/** Rollbacks make their own copies where the next will start. */
const longestUncopied = 16;

export interface RunOptions {
  /** Called before each tick that has not been run before. */
  readonly beforeNewTick?: (tick: number) => void;
  /** Called with each state on the way, from the one that it goes back to. */
  readonly visit?: (tick: number) => void;
}

/** Runs the ticks of a match on the input that is known, and runs them again when that proves wrong. */
export class Simulation {
  /** How many ticks have run. */
  tick: number;
  /** The last tick at which all players had the same hash. The game can go back there to find out what differed since. */
  agreedTick: number;
  /** The last tick at which the game stood still for a load or a restore, which may take other players longer. */
  lastHalt: number;
  /** By tick. Those after the confirmed one may still change. */
  readonly hashes = new Map<number, number>();
  /** What was restored at the last sync. */
  shared: SharedState | undefined;
  onSync: () => void = () => undefined;
  readonly stats = { rollbacks: 0, rolledBackTicks: 0 };
  readonly #engine: Engine;
  readonly #inputs: Inputs;
  readonly #codec: InputCodec;
  readonly #guard: Guard;
  readonly #snapshots: Snapshots;
  readonly #loads: Loads;
  readonly #effects: Effects;
  readonly #recognizer: SpawnRecognizer;
  /** The ticks at which the state is to be restored, in order. */
  #syncs: number[] = [];
  /** The files that the last tick named, and that it must be run again with. */
  #missingFiles: readonly Need[] = [];
  /** What undoes the hooks' changes to this machine's own state, oldest first. */
  #undos: { readonly tick: number; readonly undo: () => void }[] = [];
  #work: Promise<void> | undefined;
  #failure: { readonly error: unknown } | undefined;

  constructor(engine: Engine, inputs: Inputs, codec: InputCodec, guard: Guard) {
    this.#engine = engine;
    this.#inputs = inputs;
    this.#codec = codec;
    this.#guard = guard;
    this.#snapshots = new Snapshots(engine);
    this.#loads = new Loads(engine, guard);
    this.#effects = new Effects(engine.ticksIn(0.25));
    this.#recognizer = engine.runtime.nodes.recognizer = new SpawnRecognizer(engine.runtime);
    this.tick = this.agreedTick = this.lastHalt = inputs.room.data.lastSync;
  }

  /** A load or a restore that is under way. No tick runs meanwhile. */
  get work(): Promise<void> | undefined {
    return this.#work;
  }

  /** Whether it stands still until the present tick is confirmed. */
  get isHalted(): boolean {
    return this.#missingFiles.length > 0 || this.#loads.areWaiting;
  }

  /** The ticks before this one have run with everyone's real input. */
  get confirmedTick(): number {
    const done = this.#missingFiles.length > 0 ? this.tick - 1 : this.tick;
    return Math.min(done, this.#inputs.final, this.#inputs.firstChanged);
  }

  get oldestTick(): number {
    return this.#snapshots.oldestTick ?? this.tick;
  }

  isNewEffect(key: string): boolean {
    // While a player catches up, the sounds of long ago would only be noise.
    const isRecent = this.tick >= this.#inputs.firstUnknown() - this.#engine.ticksIn(0.5);
    return this.#effects.isNew(key, this.tick) && isRecent;
  }

  /** The last id that no rollback can give to another node. */
  get lastConfirmedId(): number {
    return this.#recognizer.lastIdBefore(this.confirmedTick);
  }

  undoIfRolledBack(undo: () => void): void {
    this.#undos.push({ tick: this.tick, undo });
  }

  noteWantedFiles(): void {
    this.#loads.sortWantedFiles();
  }

  syncAt(tick: number): void {
    if (tick <= (this.#syncs.at(-1) ?? this.shared?.tick ?? -1)) return;
    this.#syncs.push(tick);
    this.#inputs.noteChanged(tick);
  }

  /** Corrects the past, and then goes on to `target` unless a load halts it. Throws the first error of a headless hook. */
  run(target: number, { beforeNewTick, visit }: RunOptions = {}): void {
    const { runtime } = this.#engine;
    const inputs = this.#inputs;
    if (this.#work) return;
    const present = this.tick;
    const hasRolledBack = inputs.firstChanged < present;
    const from = inputs.firstChanged;
    inputs.firstChanged = Infinity;
    if (hasRolledBack) this.#runAgain(from, present, visit);
    while (this.#mayRun() && this.tick < target) {
      beforeNewTick?.(this.tick);
      if (
        this.tick - (this.#snapshots.newestTick ?? -Infinity) >=
        (hasRolledBack ? longestUncopied : copyInterval)
      )
        this.#copy(false);
      this.#runTick(this.tick === target - 1);
    }
    if (runtime.bridge.hasEnded()) return;
    this.#forgetPast();
    runtime.changes.flush();
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure.error;
  }

  /** Takes another player's state in place of its own, and runs from there to the tick that it was at. */
  adopt(state: SharedState, isFirst: boolean): Promise<void> {
    const present = this.tick;
    const work = (this.#work ?? Promise.resolve()).then(async () => {
      const { log } = this.#engine.runtime.journal;
      const suspect = (log?.checks.length ?? 0) - (this.tick - this.agreedTick);
      const putPictureBack = await adoptState(this.#engine, this.#guard, this.#codec, state, isFirst);
      // A replay would not go astray as this machine did, so it must not be held to those hashes.
      log?.checks.fill(unchecked, Math.max(suspect, 1));
      this.#loads.abandon();
      this.#missingFiles = [];
      this.#effects.rollBackTo(state.tick);
      this.#syncs = this.#syncs.filter((tick) => tick > state.tick);
      this.tick = this.agreedTick = state.tick;
      this.hashes.clear();
      this.shared = state;
      this.#inputs.firstChanged = Infinity;
      this.#noteHalt();
      if (!isFirst) this.#repeatUpTo(present, putPictureBack);
    });
    return this.#hold(work);
  }

  end(): void {
    this.#snapshots.clear();
    this.#engine.runtime.nodes.recognizer = undefined;
  }

  #runAgain(from: number, present: number, visit?: RunOptions['visit']): void {
    const { runtime, carry } = this.#engine;
    const putPictureBack = carry(runtime, LocalPart.picture);
    this.#loads.abandon();
    this.#missingFiles = [];
    this.tick = this.#snapshots.rollBack(from);
    this.#effects.rollBackTo(this.tick);
    while ((this.#undos.at(-1)?.tick ?? -1) >= this.tick) this.#undos.pop()?.undo();
    this.stats.rollbacks++;
    this.stats.rolledBackTicks += present - this.tick;
    this.#repeatUpTo(present, putPictureBack, visit);
  }

  #repeatUpTo(present: number, putPictureBack: () => void, visit?: RunOptions['visit']): void {
    const { runtime } = this.#engine;
    // The next correction can be no earlier.
    const nextStart = this.#inputs.firstUnknown();
    runtime.isSeeking = true;
    try {
      for (visit?.(this.tick); this.tick < present && this.#mayRun(); visit?.(this.tick)) {
        const since = this.tick - (this.#snapshots.newestTick ?? -Infinity);
        if (since >= longestUncopied || (since > 0 && this.tick === nextStart)) this.#copy(true);
        this.#runTick(false);
      }
    } finally {
      runtime.isSeeking = false;
    }
    if (runtime.bridge.hasEnded()) return;
    this.#recognizer.settle();
    if (this.tick === present) putPictureBack();
  }

  /** Does what is due between two ticks, and says whether the next can run now. */
  #mayRun(): boolean {
    if (this.#work || this.#engine.runtime.bridge.hasEnded()) return false;
    const { final } = this.#inputs;
    if (this.#missingFiles.length > 0) {
      if (this.tick - 1 <= final) this.#fetchMissingFiles();
      return false;
    }
    if (this.#loads.areWaiting) {
      if (this.tick <= final) this.#halt(() => this.#loads.finish());
      return false;
    }
    if (this.#syncs[0] === this.tick) this.#sync();
    return true;
  }

  /** The tick is run again once they are there, so it does not matter which players had them before. */
  #fetchMissingFiles(): void {
    const needs = this.#missingFiles;
    const { runtime } = this.#engine;
    const { isSeeking } = runtime;
    this.#runAgain(this.tick - 1, this.tick - 1);
    runtime.isSeeking = isSeeking;
    if (!this.isHalted) this.#halt(() => this.#loads.fetchFiles(needs));
  }

  #halt(work: () => Promise<void>): void {
    // It begins once the frame is over.
    const done = Promise.resolve()
      .then(work)
      .finally(() => this.#noteHalt());
    this.#hold(done).catch((error: unknown) => {
      const { bridge, faults } = this.#engine.runtime;
      if (!bridge.hasEnded()) faults.report(error as never);
    });
  }

  #hold(work: Promise<void>): Promise<void> {
    this.#guard.isLoading = true;
    const held = (this.#work = work.finally(() => {
      if (this.#work !== held) return;
      this.#work = undefined;
      this.#guard.isLoading = false;
    }));
    return held;
  }

  #noteHalt(): void {
    this.#snapshots.clear();
    this.lastHalt = this.tick;
  }

  #sync(): void {
    this.#syncs.shift();
    this.shared = captureState(this.#engine, this.#codec);
    restoreOwnState(this.#engine, this.#guard, this.#codec, this.shared);
    this.#snapshots.clear();
    this.onSync();
  }

  #copy(isUndrawn: boolean): void {
    const { final } = this.#inputs;
    const earliest = Math.max(this.agreedTick, final - this.#engine.ticksIn(5));
    this.#snapshots.take([Math.min(earliest, final), final], isUndrawn);
  }

  #runTick(isInterpolated: boolean): void {
    const { core, journal, ticker, bridge } = this.#engine.runtime;
    this.#guard.opened(() => this.#feed());
    this.#recognizer.beginTick(this.tick);
    try {
      ticker.tick(isInterpolated);
    } catch (error) {
      // The tick has finished all the same, and the rest must run too.
      this.#failure ??= { error };
    }
    if (bridge.hasEnded()) return;
    this.tick = core.tick();
    if (this.tick % checkInterval === 0) this.hashes.set(this.tick, journal.log?.checks.at(-1) ?? 0);
    this.#missingFiles = this.#loads.sortWantedFiles();
  }

  #feed(): void {
    const { runtime } = this.#engine;
    const { room, queues } = this.#inputs;
    const { tick } = this;
    const changes = room.data.changes.filter((change) => change.tick === tick);
    // Those who were in play before the match began stay in only if someone has their seat.
    for (let seat = 1; tick === room.data.firstTick && seat <= queues.length; seat++)
      if (!changes.some((change) => change.seat === seat)) runtime.writer.seatPlayer(seat, false);
    for (const { seat, kind } of changes) {
      if (kind === 'release') runtime.writer.releasePlayer(seat);
      else runtime.writer.seatPlayer(seat, kind === 'join');
    }
    queues.forEach(({ frames }, index) => {
      const frame: Frame | undefined = frames.get(tick);
      if (frame) this.#codec.feed(index + 1, frame);
    });
  }

  #forgetPast(): void {
    const oldest = Math.min(this.oldestTick, this.#inputs.final);
    this.#effects.forget(oldest, this.confirmedTick);
    this.#recognizer.forgetBefore(oldest);
    if (this.#undos.length > 0) this.#undos = this.#undos.filter(({ tick }) => tick >= oldest);
  }
}
