import { BadMessage, ByteReader } from '../../protocol/bytes.js';
import { readFrame, readRun } from '../../protocol/frames.js';
import { maxPlayers } from '../../protocol/limits.js';
import type { Member, Notice, Post } from '../../protocol/posts.js';
import type { Timers } from '../../protocol/timers.js';
import type { Entry } from '../../runtime/history/entry.js';
import type { Online } from '../../runtime/online.js';
import type { Engine } from '../engine.js';
import { Guard } from '../rollback/guard.js';
import { bytesOf, InputCodec, maxEventBytes } from '../rollback/input-codec.js';
import { Simulation } from '../rollback/simulation.js';
import { describeWidgets, findWidgets } from '../rollback/widget-names.js';
import { Inputs } from '../room/inputs.js';
import { RoomState, type SeatChange } from '../room/room-state.js';
import type { Peers } from '../transport/environment.js';
import { Uploads } from '../transport/transfers.js';
import { Donations } from './donations.js';
import type { RoomAtEntry } from './handover.js';
import { Mending } from './mending.js';
import { Outbox } from './outbox.js';
import { noLag, Pacer } from './pacer.js';
import { timing, type MatchParts } from './parts.js';
import { donorsAmong } from './state-request.js';

export interface MatchSettings {
  readonly engine: Engine;
  readonly timers: Timers;
  readonly link: MatchParts['link'];
  readonly seat: number;
  readonly inputDelay: number | undefined;
  readonly members: () => readonly Member[];
  /** Lines for the overlay. */
  readonly describe: () => string[];
}

/** In seconds: how long input is kept beyond what a rollback can need, for a state that another player sends. */
const keptInput = 10;
const maxWaitingEvents = 1000;

/** A game that is online. It takes the room's log in, and answers the engine. */
export class Match implements Online {
  readonly parts: MatchParts;
  readonly guard: Guard;
  readonly pacer: Pacer;
  /** None for a watcher. */
  readonly outbox: Outbox | undefined;
  readonly mending: Mending;
  readonly donations: Donations;
  readonly describe: () => string[];
  /** For a watcher: the player whose view it shows, if they are in play. */
  watched = 1;
  advancedAt = -Infinity;
  #peers: Peers | undefined;
  readonly #problems = new Set<string>();
  #unappliedUses = '';

  constructor(
    { engine, timers, link, seat, inputDelay, members, describe }: MatchSettings,
    start: RoomAtEntry,
  ) {
    const room = new RoomState(start.room, {
      leastPlayers: engine.runtime.core.leastPlayers(),
      lateness: engine.ticksIn(timing.lateness),
      longestLead: engine.ticksIn(10 * timing.longestUnconfirmed),
      syncInterval: engine.ticksIn(1),
    });
    const inputs = new Inputs(room);
    start.frames.forEach((frames, index) =>
      frames.forEach((frame, tick) => inputs.queues[index]?.frames.set(tick, frame)),
    );
    const codec = new InputCodec(engine.runtime, start.actions);
    this.guard = new Guard(engine);
    const simulation = new Simulation(engine, inputs, codec, this.guard);
    const uploads = new Uploads(timers, (post) => link.post(post));
    const parts = (this.parts = { engine, timers, link, uploads, seat, inputs, codec, simulation });
    const ownQueue = inputs.queue(seat);
    this.outbox = ownQueue && new Outbox(parts, ownQueue);
    this.pacer = new Pacer(parts, this.outbox, inputDelay);
    this.donations = new Donations(parts);
    this.mending = new Mending(parts, () => donorsAmong(members(), seat));
    this.describe = describe;
    inputs.onSeatChange = (change) => this.#noteSeatChange(change);
    simulation.onSync = () => this.donations.give();
  }

  usePeers(peers: Peers | undefined): void {
    this.#peers = peers;
    if (this.outbox) this.outbox.peers = peers;
  }

  /** One entry of the room's log. */
  take(position: number, seat: number, post: Post): void {
    const { inputs } = this.parts;
    if (post.kind === 'input') this.#timed(seat, () => inputs.takeFinal(seat, post.run));
    else if (post.kind === 'notice') this.#takeNotice(position, seat, post.notice);
    else if (post.kind === 'members') this.#takeMembers(post.members);
    else if (post.kind === 'letter' && post.letter.type === 'signal')
      this.#peers?.signal(seat, post.letter.json);
    if (post.kind !== 'input') this.mending.take(position, seat, post);
  }

  takeDatagram(seat: number, bytes: Uint8Array): void {
    const { engine, inputs } = this.parts;
    try {
      const run = readRun(new ByteReader(bytes));
      this.outbox?.noteHeard(seat);
      this.#timed(seat, () =>
        inputs.takeEarly(seat, run, inputs.final + engine.ticksIn(2 * timing.longestUnconfirmed)),
      );
    } catch (error) {
      if (!(error instanceof BadMessage)) throw error;
      this.#peers?.close(seat);
    }
  }

  /** Runs ticks, and then does what must follow any that have run. */
  drive(run: () => void): void {
    const { engine, inputs, simulation } = this.parts;
    const { bridge, core, ui } = engine.runtime;
    try {
      run();
    } finally {
      if (!bridge.hasEnded() && !simulation.work) {
        this.mending.update();
        const oldest = Math.min(simulation.oldestTick, inputs.final) - engine.ticksIn(keptInput);
        if (oldest > inputs.oldestTick + engine.ticksIn(1)) inputs.forgetBefore(oldest);
        if (!this.outbox) core.setLocalPlayer(this.viewer);
        if (ui) this.#showUnappliedUses();
      }
    }
  }

  end(): void {
    const { simulation, uploads } = this.parts;
    for (const part of [this.outbox, this.mending, uploads, simulation]) part?.end();
    for (let seat = 1; seat <= maxPlayers; seat++) this.#peers?.close(seat);
  }

  // What the engine asks.

  get viewer(): number {
    const { players } = this.parts.engine.game;
    return this.outbox ? this.parts.seat : players.includes(this.watched) ? this.watched : (players[0] ?? 1);
  }

  get holdsLoads(): boolean {
    return this.guard.holdsLoads;
  }

  advance(seconds: number): void {
    this.advancedAt = this.parts.timers.now();
    this.drive(() => this.pacer.advance(seconds));
  }

  admitCall(name: string, values: readonly unknown[]): boolean {
    return this.guard.admitCall(name, values);
  }

  admit(entry: Entry): void {
    this.guard.admit(entry);
  }

  admitLoad(entry: Entry): void {
    this.guard.admitLoad(entry);
  }

  noteWantedFiles(): void {
    this.parts.simulation.noteWantedFiles();
  }

  isNewEffect(key: string): boolean {
    return this.parts.simulation.isNewEffect(key);
  }

  undoIfRolledBack(undo: () => void): void {
    this.parts.simulation.undoIfRolledBack(undo);
  }

  /** A tick that is run again fails again, and under other numbers. */
  isNewProblem(message: string): boolean {
    const key = message.replace(/-?\d[\d.e-]*/g, '');
    return this.#problems.size < 1000 && !this.#problems.has(key) && Boolean(this.#problems.add(key));
  }

  send(kind: 'widget' | 'command', given: string): void {
    const { codec, engine, simulation } = this.parts;
    if (!this.outbox) {
      if (kind === 'command') throw engine.fail('INVALID_OPERATION', 'A watcher cannot send a command.');
      return;
    }
    const json =
      kind === 'widget' ? describeWidgets(engine.runtime, given, simulation.lastConfirmedId) : given;
    const bytes = bytesOf({ kind, json });
    const what = kind === 'command' ? 'A command' : "A widget's value";
    try {
      if (bytes.length > maxEventBytes)
        throw new BadMessage(`it may be at most ${String(maxEventBytes)} bytes`);
      if (codec.waiting.length >= maxWaitingEvents)
        throw new BadMessage(`${String(maxWaitingEvents)} others are waiting`);
      // The relay would drop this player for one that it refuses.
      codec.waiting.push(...readFrame(bytes).events);
    } catch (cause) {
      const error = engine.fail('LIMIT_EXCEEDED', `${what} cannot be sent: ${(cause as Error).message}.`, {
        cause,
      });
      if (kind === 'command') throw error;
      engine.runtime.faults.report(error);
    }
    if (kind === 'widget') this.#showUnappliedUses();
  }

  #showUnappliedUses(): void {
    const { runtime } = this.parts.engine;
    const json = this.outbox?.unappliedUses.flatMap((use) => findWidgets(runtime, use) ?? []).join() ?? '';
    if (json !== this.#unappliedUses) runtime.core.noteSentEvents(`[${json}]`);
    this.#unappliedUses = json;
  }

  #timed(seat: number, take: () => void): void {
    const queue = this.parts.inputs.queue(seat);
    const before = queue?.known;
    take();
    if (queue && queue.known !== before && seat !== this.parts.seat) this.pacer.measure(seat, queue.known);
  }

  #takeNotice(position: number, seat: number, notice: Notice): void {
    const { inputs, simulation, seat: own } = this.parts;
    if (notice.type === 'back') {
      inputs.room.comeBack(seat);
    } else if (notice.type === 'away') {
      inputs.room.goAway(notice.seat, seat);
    } else if (notice.type === 'want') {
      simulation.syncAt(inputs.room.sync());
      if (notice.seat === own && seat !== own) this.donations.promise(seat, position);
    } else if (notice.type === 'lags') {
      const lag = notice.lags[own - 1] ?? noLag;
      if (lag !== noLag) this.pacer.sync.noteReport(seat, lag / 10);
    }
  }

  #takeMembers(members: readonly Member[]): void {
    const { room } = this.parts.inputs;
    for (let seat = 1; seat <= room.data.seats.length; seat++) {
      const member = members.find((each) => each.seat === seat);
      if (!member) room.leave(seat);
      else if (!member.isConnected || !member.isReady) room.goAway(seat);
      if (!member?.isReady) this.#peers?.close(seat);
    }
  }

  #noteSeatChange({ seat, kind, tick }: SeatChange): void {
    const { inputs, seat: own } = this.parts;
    this.pacer.restart(seat);
    if (seat === own) this.outbox?.restartAt(tick);
    if (kind !== 'join' || !inputs.room.isActive(own)) return;
    // Of each pair, the lower seat calls.
    for (const other of seat === own ? inputs.room.activeSeats : [seat])
      if (other > own) this.#peers?.connect(other);
  }
}
