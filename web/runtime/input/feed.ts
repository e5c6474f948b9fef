import { Channel } from '../../bridge/layout.js';
import type { Session } from '../session.js';
import { isPosition, isPressable } from './channels.js';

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
  readonly #runtime: Session;
  /** For each device, x and y by channel. */
  readonly #tables: Float64Array[] = [];
  /** The channels that a device, rather than a script, was the last to set. */
  readonly #playersChannels = new Set<number>();
  /** The core's input may differ from the devices' since a rewind: until the player acts, and until a new tick runs. */
  #isOutOfSync = false;
  #isTickOutOfSync = false;

  constructor(runtime: Session) {
    this.#runtime = runtime;
    runtime.onRewound.add(() => (this.#isOutOfSync = this.#isTickOutOfSync = true));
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

  scroll(x: number, y: number): void {
    if (x === 0 && y === 0) return;
    this.resync();
    this.#runtime.writer.input(Channel.wheel, x, y);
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
    const { core } = this.#runtime;
    if (isAligning && isPosition(channel) && x === 0 && y === 0) return;
    const [hadX, hadY] = [core.latestInput(channel, 0), core.latestInput(channel, 1)];
    if (hadX === x && hadY === y) return;
    // A key that was held all along must not count as a press, or the key that restored a save would restore it again.
    const isHeldOver = isAligning && hadX === 0 && hadY === 0 && isPressable(channel);
    this.#runtime.writer[isHeldOver ? 'holdInput' : 'input'](channel, x, y);
  }
}
