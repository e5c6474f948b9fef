import { Channel, isPosition, isPressable } from './channels.js';
import type { Session } from '../session.js';

/** One source of real input. */
export interface Device {
  /** Says what a channel holds now. The core hears only of changes. */
  set(channel: number, x: number, y?: number): void;
}

/** What the player's devices hold, which after a rewind need not be what the core thinks. */
export class InputFeed {
  /** The game has shown an interest, so the page should not scroll. */
  readsWheel = false;
  /** Pads are worth polling. */
  readsPads = false;
  readonly #runtime: Session;
  /** For each device, x and y by channel. */
  readonly #tables: Float64Array[] = [];
  /** The channels that a device, rather than a script, was the last to set. */
  readonly #playersChannels = new Set<number>();
  /** Since the last rewind the player has done nothing; and no new tick has run either. */
  #isOutOfLine = false;
  #isTickOutOfLine = false;

  constructor(runtime: Session) {
    this.#runtime = runtime;
    runtime.onRewound.add(() => (this.#isOutOfLine = this.#isTickOutOfLine = true));
  }

  addDevice(): Device {
    const table = new Float64Array(Channel.count * 2);
    const runtime = this.#runtime;
    this.#tables.push(table);
    return {
      set: (channel, x, y = 0) => {
        if (table[channel * 2] === x && table[channel * 2 + 1] === y) return;
        this.#playersChannels.add(channel);
        // A mouse that passes over a rewound game must not cost it its future.
        if (runtime.journal.hasFuture && (channel === Channel.mouse || channel === Channel.hover)) {
          table.set([x, y], channel * 2);
          return;
        }
        // A press comes after the rest, so that it is one even if the core had that key down.
        if (x !== 0) this.bringInLine();
        table[channel * 2] = x;
        table[channel * 2 + 1] = y;
        this.bringInLine();
        this.#send(channel);
      },
    };
  }

  scroll(x: number, y: number): void {
    if (x === 0 && y === 0) return;
    this.bringInLine();
    this.#runtime.writer.input(Channel.wheel, x, y);
  }

  noteScripted(channel: number): void {
    this.#playersChannels.delete(channel);
  }

  /** A tick that no longer follows a recording must see what the player holds now. What a script holds stays. */
  beforeTick(): void {
    if (!this.#isTickOutOfLine || this.#runtime.journal.hasFuture || this.#runtime.isSeeking) return;
    this.#isTickOutOfLine = false;
    this.#align((channel) => this.#playersChannels.has(channel));
  }

  /** After a rewind, sends whatever the core has wrong. That ends a recorded future, so the player must have acted. */
  bringInLine(): void {
    if (!this.#isOutOfLine || this.#runtime.isSeeking) return;
    this.#isOutOfLine = this.#isTickOutOfLine = false;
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
    // What has been held all along is no new press, or the key that restored a save would restore it again.
    const isHeldOver = isAligning && hadX === 0 && hadY === 0 && isPressable(channel);
    this.#runtime.writer[isHeldOver ? 'holdInput' : 'input'](channel, x, y);
  }
}
