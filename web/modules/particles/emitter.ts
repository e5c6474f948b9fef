import { invalid } from '../../bridge/errors.js';
import { componentHandleOf, type Component } from '../../runtime/components/component.js';
import { toPoint, type Point, type VectorLike } from '../../runtime/components/vector.js';
import { checkFinite } from '../../runtime/support/checks.js';

/** A copy of one particle. It is in the scene, or in the entity's space if the emitter's `space` is `local`. */
export interface Particle {
  readonly position: Point;
  readonly velocity: Point;
  readonly age: number;
  /** Null if it lives for ever. */
  readonly lifetime: number | null;
  readonly scale: number;
  readonly rotation: number;
  readonly alpha: number;
  readonly color: string;
}

/** What `entity.get('Emitter')` has besides its fields. */
export interface EmitterMethods {
  /** Starts the counter from its beginning and pre-warms. The living particles stay. */
  start(): void;
  /** Stops the counter, and lets the living particles play out. */
  stop(): void;
  /** Freezes the counter and the particles. */
  pause(): void;
  resume(): void;
  /** Runs it for up to 600 seconds at once, where it stands. */
  advance(seconds: number): void;
  /** Adds particles now, whatever the counter is doing. `at` is a point in the scene to use for the entity's. */
  burst(count: number, at?: VectorLike): void;
  /** Removes the living particles. */
  clear(): void;
  /** How many particles live. */
  count(): number;
  /** Whether its last particle is gone, with no more to come. */
  isSpent(): boolean;
  /** The living particles, oldest first. It is for tests and tools, and too slow for each tick. */
  particles(): Particle[];
}

/** As in src/bindings/particles.cpp. */
const Order = { start: 0, advance: 1, burst: 2, burstAt: 3, clear: 4 } as const;
const maxBurst = 4e6;
const maxAdvance = 600;

function order(emitter: Component, what: number, amount = 0, { x, y }: Point = { x: 0, y: 0 }): void {
  const handle = componentHandleOf(emitter);
  handle.readable();
  handle.owner.runtime.writer.orderEmitter(handle.owner.readable(), what, amount, x, y);
}

function ask(emitter: Component, name: 'particleCount' | 'isEmitterSpent' | 'describeParticles'): unknown {
  const handle = componentHandleOf(emitter);
  handle.readable();
  return handle.owner.runtime.core[name](handle.row);
}

export const emitterMethods = {
  start(this: Component): void {
    order(this, Order.start);
  },

  stop(this: Component): void {
    this['emitting'] = false;
  },

  pause(this: Component): void {
    this['paused'] = true;
  },

  resume(this: Component): void {
    this['paused'] = false;
  },

  advance(this: Component, seconds: number): void {
    const subject = 'The time to advance an Emitter by';
    if (checkFinite(seconds, subject) < 0 || seconds > maxAdvance) {
      throw invalid(subject, `from 0 to ${String(maxAdvance)} seconds`, seconds);
    }
    order(this, Order.advance, seconds);
  },

  burst(this: Component, count: number, at?: VectorLike): void {
    if (!Number.isInteger(count) || count < 0 || count > maxBurst) {
      throw invalid("A burst's count", `a whole number from 0 to ${String(maxBurst)}`, count);
    }
    if (at === undefined) order(this, Order.burst, count);
    else order(this, Order.burstAt, count, toPoint(at, "A burst's position"));
  },

  clear(this: Component): void {
    order(this, Order.clear);
  },

  count(this: Component): number {
    return ask(this, 'particleCount') as number;
  },

  isSpent(this: Component): boolean {
    return ask(this, 'isEmitterSpent') as boolean;
  },

  particles(this: Component): Particle[] {
    return JSON.parse(ask(this, 'describeParticles') as string) as Particle[];
  },
} satisfies EmitterMethods;
