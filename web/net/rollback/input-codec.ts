// Between frames and the core: samples this machine's devices, and feeds any player's frame to the next tick.

import { Bit } from '../../bridge/layout.js';
import { ByteWriter } from '../../protocol/bytes.js';
import {
  maxCoordinate,
  pixelSteps,
  readFrame,
  valueSteps,
  writeEvent,
  type Frame,
  type InputEvent,
} from '../../protocol/frames.js';
import { maxFrameBytes } from '../../protocol/limits.js';
import type { Runtime } from '../../runtime/runtime.js';
import { findWidgets } from './widget-names.js';

/** As the core's `sampleInput` gives it. */
interface Sample {
  readonly signals: readonly (readonly [name: string, state: number, value: number])[];
  readonly pointer: readonly [number, number];
  readonly isPresent: boolean;
  readonly scrolled: readonly [number, number];
}

/** Room in a frame for keys and the pointer, besides a widget's use or a command. */
export const maxEventBytes = maxFrameBytes / 2;

export function bytesOf(event: InputEvent): Uint8Array {
  const out = new ByteWriter();
  writeEvent(out, event);
  return out.finish();
}

const toPixels = (value: number): number =>
  Math.round(Math.max(-maxCoordinate, Math.min(value, maxCoordinate)) * pixelSteps) / pixelSteps + 0;

/** What has been said of one player so far, which the next frame is the difference from. */
class Said {
  readonly signals = new Map<string, { isDown: boolean; value: number }>();
  pointer = '';
}

export class InputCodec {
  /** The widgets' uses and the commands that no frame has yet. */
  readonly waiting: InputEvent[] = [];
  readonly #runtime: Runtime;
  /** The match's actions, and then the codes. */
  readonly #names: readonly string[];
  readonly #indexes: ReadonlyMap<string, number>;
  readonly #actionCount: number;
  #said = new Said();

  /** `actions` are those of the player who began the match. Any other is sent by its name. */
  constructor(runtime: Runtime, actions: readonly string[]) {
    this.#runtime = runtime;
    this.#names = [...actions, ...(JSON.parse(runtime.core.codeNames()) as string[])];
    this.#indexes = new Map(this.#names.map((name, index) => [name, index] as const).reverse());
    this.#actionCount = actions.length;
  }

  get actions(): string[] {
    return this.#names.slice(0, this.#actionCount);
  }

  /** Drops the presses of a time in which the player was away. The next frame says all that they hold. */
  restart(): void {
    this.#runtime.core.sampleInput();
    this.#said = new Said();
  }

  /** What the devices have done since the last call. */
  sample(): Frame | undefined {
    const { core, inputFeed } = this.#runtime;
    const out = new ByteWriter();
    const sample = JSON.parse(core.sampleInput()) as Sample;
    this.#writeSignals(out, sample, this.#said, inputFeed.readsAnalogCodes);
    const [x, y] = sample.scrolled.map(toPixels) as [number, number];
    if (x !== 0 || y !== 0) writeEvent(out, { kind: 'wheel', x, y });
    // A game that first reads the pointer when a button is pressed still gets its place then.
    if (out.length > 0 || inputFeed.readsPointer || core.hasInteractives())
      this.#writePointer(out, sample, this.#said);
    for (let event; (event = this.waiting[0]); this.waiting.shift()) {
      const bytes = bytesOf(event);
      if (out.length + bytes.length > maxFrameBytes) break;
      out.bytes(bytes);
    }
    return out.length > 0 ? readFrame(out.finish()) : undefined;
  }

  /** What the simulation has a player holding, as a frame that starts from nothing. */
  held(player: number): Frame {
    const [out, said] = [new ByteWriter(), new Said()];
    const sample = JSON.parse(this.#runtime.core.heldByPlayer(player)) as Sample;
    this.#writeSignals(out, sample, said, true);
    this.#writePointer(out, sample, said);
    return readFrame(out.finish());
  }

  feed(player: number, { events }: Frame): void {
    for (const event of events) {
      try {
        this.#feedEvent(player, event);
      } catch {
        // No player's own engine sends what the core refuses, and every machine passes over it alike.
        this.#runtime.bridge.check();
      }
    }
  }

  #feedEvent(player: number, event: InputEvent): void {
    const { writer, ui } = this.#runtime;
    if (event.kind === 'signal') {
      const name = typeof event.name === 'string' ? event.name : this.#names[event.name];
      if (name !== undefined) writer.feedSignal(player, name, event.state, event.value);
    } else if (event.kind === 'pointer') {
      writer.feedPointer(player, event.x, event.y, event.isPresent);
    } else if (event.kind === 'wheel') {
      writer.feedWheel(player, event.x, event.y);
    } else if (event.kind === 'command') {
      const [name, data] = JSON.parse(event.json) as unknown[];
      writer.send(0, 'command', JSON.stringify({ player, name, data }));
    } else if (ui) {
      const json = findWidgets(this.#runtime, event.json);
      if (json !== undefined) writer.feedWidget(player, json);
    }
  }

  #writeSignals(out: ByteWriter, { signals }: Sample, said: Said, followsCodes: boolean): void {
    const write = (name: string, state: number, value: number): void => {
      writeEvent(out, { kind: 'signal', name: this.#indexes.get(name) ?? name, state, value });
      if (value === 0 && (state & Bit.down) === 0) said.signals.delete(name);
      else said.signals.set(name, { isDown: (state & Bit.down) !== 0, value });
    };
    for (const [name, { isDown }] of said.signals)
      if (!signals.some(([each]) => each === name)) write(name, isDown ? Bit.released : 0, 0);
    for (const [name, state, exact] of signals) {
      const { isDown = false, value: before = 0 } = said.signals.get(name) ?? {};
      const value = Math.round(Math.max(0, Math.min(exact, 1)) * valueSteps) / valueSteps;
      const isFollowed = followsCodes || (this.#indexes.get(name) ?? -1) < this.#actionCount;
      if (state !== (isDown ? Bit.down : 0) || (isFollowed && value !== before)) write(name, state, value);
    }
  }

  #writePointer(out: ByteWriter, { pointer, isPresent }: Sample, said: Said): void {
    const [x, y] = pointer.map(toPixels) as [number, number];
    const now = x === 0 && y === 0 && !isPresent ? '' : String([x, y, isPresent]);
    if (now !== said.pointer) writeEvent(out, { kind: 'pointer', x, y, isPresent });
    said.pointer = now;
  }
}
