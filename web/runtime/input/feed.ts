import { Channel, PadChannel } from '../../bridge/layout.js';
import type { Session } from '../session.js';
import { isPosition, isPressable } from './channels.js';

interface Context extends Session {
  readonly ui:
    | {
        readonly watchesHover: boolean;
        route(channel: number, x: number, y: number): boolean;
        afterTick(): void;
      }
    | undefined;
}

/** A key, a button or a finger stays with whoever saw it go down. A stick or the mouse may change hands at any time. */
const isKeptUntilRelease = (channel: number): boolean =>
  isPressable(channel) &&
  (channel < Channel.firstPad || (channel - Channel.firstPad) % Channel.perPad < PadChannel.stick);

/** One source of real input. */
export interface Device {
  /** Says what a channel holds now. The core hears only of changes. */
  set(channel: number, x: number, y?: number): void;
}

/** What the player's devices hold, which after a rewind need not be what the core thinks. */
export class InputFeed {
  /** The game has read the wheel, so the page should not scroll. */
  readsWheel = false;
  /** Pads are worth polling. */
  readsPads = false;
  /** Online, what moves all the time is sent only if the game has read it. */
  readsPointer = false;
  readsAnalogCodes = false;
  readonly #runtime: Context;
  /** What the interface has taken, by channel. The core holds nothing there. */
  readonly #taken = new Map<number, readonly [number, number]>();
  /** For each device, x and y by channel. */
  readonly #tables: Float64Array[] = [];
  /** The channels that a device, rather than a script, was the last to set. */
  readonly #playersChannels = new Set<number>();
  /** The core's input may differ from the devices' since a rewind: until the player acts, and until a new tick runs. */
  #isOutOfSync = false;
  #isTickOutOfSync = false;
  /** A rewind also makes the interface forget where the pointers are. */
  #isInterfaceOutOfSync = false;

  constructor(runtime: Context) {
    this.#runtime = runtime;
    this.readsPads = runtime.core.isMultiplayer();
    runtime.onRewound.add(() => {
      this.#isOutOfSync = this.#isTickOutOfSync = this.#isInterfaceOutOfSync = true;
      // A player's finger is still on its key, but what a script held belongs to the state that has gone.
      for (const channel of this.#taken.keys())
        if (!this.#playersChannels.has(channel)) this.#taken.delete(channel);
    });
  }

  /** The game has asked for an action or a code. */
  noteRead(name: string): void {
    this.readsPads ||= name.startsWith('Pad');
    this.readsWheel ||= name.startsWith('Wheel');
    this.readsAnalogCodes ||= /^Pad.*(Stick|[LR]2)/.test(name);
  }

  addDevice(): Device {
    const table = new Float64Array(Channel.count * 2);
    const runtime = this.#runtime;
    this.#tables.push(table);
    return {
      set: (channel, x, y = 0) => {
        if (table[channel * 2] === x && table[channel * 2 + 1] === y) return;
        this.#playersChannels.add(channel);
        // Moving the mouse over a rewound game must not drop its logged future.
        if (runtime.journal.hasFuture && (channel === Channel.mouse || channel === Channel.hover)) {
          table.set([x, y], channel * 2);
          return;
        }
        // Other channels are corrected first, so that this counts as a press even if the core had the key down.
        if (x !== 0) this.resync();
        table[channel * 2] = x;
        table[channel * 2 + 1] = y;
        this.resync();
        this.#send(channel);
      },
    };
  }

  /** Returns whether the interface has taken it. */
  scroll(x: number, y: number): boolean {
    if (x === 0 && y === 0) return false;
    this.resync();
    return this.send(Channel.wheel, x, y);
  }

  /** What a channel was last set to, whoever has seen that. */
  latest(channel: number): readonly [number, number] {
    const { core } = this.#runtime;
    return this.#taken.get(channel) ?? [core.latestInput(channel, 0), core.latestInput(channel, 1)];
  }

  isTaken(channel: number): boolean {
    return this.#taken.has(channel);
  }

  /**
   * Gives input to the interface, and then to the game unless the interface has taken it, which it returns. Only what
   * reaches the game is recorded. What a hook presses is part of the simulation, so it goes straight to the game.
   */
  send(channel: number, x: number, y: number): boolean {
    const { ui, journal, writer, core, isSeeking } = this.#runtime;
    const isRouted = ui !== undefined && !journal.isInside && !isSeeking;
    if (isRouted && this.#isInterfaceOutOfSync) this.#showPointers();
    const isTaken =
      isRouted && (ui.route(channel, x, y) || (this.isTaken(channel) && isKeptUntilRelease(channel)));
    const isHeld =
      isTaken && channel !== Channel.wheel && (x !== 0 || (y !== 0 && !isKeptUntilRelease(channel)));
    if (isHeld) this.#taken.set(channel, [x, y]);
    else this.#taken.delete(channel);
    if (!isTaken) writer.input(channel, x, y);
    else if (
      core.latestInput(channel, 0) !== 0 ||
      (!isKeptUntilRelease(channel) && core.latestInput(channel, 1) !== 0)
    )
      writer.input(channel, 0, 0);
    if (isRouted && channel === Channel.mouse) this.#followHover();
    return isTaken;
  }

  afterTick(): void {
    const { ui, journal, isSeeking } = this.#runtime;
    ui?.afterTick();
    if (ui?.watchesHover && !journal.hasFuture && !isSeeking) this.#followHover();
  }

  #showPointers(): void {
    this.#isInterfaceOutOfSync = false;
    for (let channel = 0; channel < Channel.firstPad; channel++)
      if (isPosition(channel) || channel === Channel.hover)
        this.#runtime.ui?.route(channel, ...this.latest(channel));
  }

  /** The mouse leaves the game as it comes over a box, or a box under it. */
  #followHover(): void {
    const { ui } = this.#runtime;
    if (!ui?.watchesHover || this.latest(Channel.hover)[0] === 0) return;
    if (ui.route(Channel.hover, 1, 0) !== this.isTaken(Channel.hover)) this.send(Channel.hover, 1, 0);
  }

  noteScripted(channel: number): void {
    this.#playersChannels.delete(channel);
  }

  /** A tick that no longer follows a recording must see what the player holds now. What a script holds stays. */
  beforeTick(): void {
    if (!this.#isTickOutOfSync || this.#runtime.journal.hasFuture || this.#runtime.isSeeking) return;
    this.#isTickOutOfSync = false;
    this.#align((channel) => this.#playersChannels.has(channel));
  }

  /** After a rewind, sends whatever the core has wrong. That ends a recorded future, so the player must have acted. */
  resync(): void {
    if (!this.#isOutOfSync || this.#runtime.isSeeking) return;
    this.#isOutOfSync = this.#isTickOutOfSync = false;
    this.#align(() => true);
  }

  #align(isWanted: (channel: number) => boolean): void {
    // Downwards, so that positions come before their buttons.
    for (let channel = Channel.count - 1; channel >= 0; channel--)
      if (isWanted(channel)) this.#send(channel, true);
  }

  /** Of two devices on one channel, such as a pad and the on-screen stick, the one that is pushed further counts. */
  #send(channel: number, isAligning = false): void {
    let x = 0;
    let y = 0;
    for (const table of this.#tables) {
      const [otherX = 0, otherY = 0] = table.subarray(channel * 2);
      if (Math.abs(otherX) + Math.abs(otherY) > Math.abs(x) + Math.abs(y)) [x, y] = [otherX, otherY];
    }
    if (isAligning && isPosition(channel) && x === 0 && y === 0) return;
    const [hadX, hadY] = this.latest(channel);
    if (hadX === x && hadY === y) return;
    // A key that was held all along must not count as a press, or the key that restored a save would restore it again.
    const isHeldOver = isAligning && hadX === 0 && hadY === 0 && isPressable(channel);
    if (isHeldOver) this.#runtime.writer.holdInput(channel, x, y);
    else this.send(channel, x, y);
  }
}
