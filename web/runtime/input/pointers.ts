import { Bit, Code, touchCount } from '../../bridge/layout.js';
import { decode } from '../components/values.js';
import {
  toPoint,
  withArithmetic,
  type Point,
  type ReadonlyVector,
  type VectorLike,
} from '../components/vector.js';
import type { Section, Hit } from '../objects/screen.js';
import type { Runtime } from '../runtime.js';
import { checkBoolean } from '../support/checks.js';
import { liveView } from '../support/live-view.js';
import type { InputFeed } from './feed.js';

/** Something that points. `x` and `y` are in screen pixels. */
export interface Pointing extends Readonly<Point> {
  /** The same point in the world, through the section that it is over. */
  readonly world: ReadonlyVector;
  /** The topmost section that it is over. */
  readonly section: Section | null;
  readonly down: boolean;
  readonly pressed: boolean;
  readonly released: boolean;
}

/** The mouse, a pen or the first finger. Its button is the code "MouseLeft". */
export interface Pointer extends Pointing {
  /** The pixels scrolled in this tick, to the right and down. */
  readonly wheel: Readonly<Point>;
}

/** One finger. */
export interface Touch extends Pointing {
  /** From 0 to 9. It stays until the finger lifts, and is then used again. */
  readonly id: number;
}

/** For `input.pick` and `input.pickAll`. */
export interface PickOptions {
  /** Whether colliders and solid tiles count too, seen or not. */
  readonly colliders?: boolean;
}

function pointing(runtime: Runtime, index: number, signal: number): Pointing {
  const { core } = runtime;
  const is = (bit: number): boolean => (core.inputState(signal) & bit) !== 0;
  return liveView<Pointing>(runtime, {
    x: () => core.pointerAxis(index, 0, false),
    y: () => core.pointerAxis(index, 1, false),
    world: () => withArithmetic({ x: core.pointerAxis(index, 0, true), y: core.pointerAxis(index, 1, true) }),
    section: () => runtime.nodes.maybe('section', core.pointerSection(index)),
    down: () => is(Bit.down),
    pressed: () => is(Bit.pressed),
    released: () => is(Bit.released),
  });
}

export function createPointer(runtime: Runtime, feed: InputFeed): Pointer {
  const scrolled = (axis: number): number => {
    feed.readsWheel = true;
    return runtime.core.scrolled(axis);
  };
  const wheel = liveView<Point>(runtime, { x: () => scrolled(0), y: () => scrolled(1) });
  return Object.assign(pointing(runtime, touchCount, runtime.core.inputCode('MouseLeft')), { wheel });
}

export const createTouch = (runtime: Runtime, id: number): Touch =>
  Object.assign(pointing(runtime, id, Code.firstTouch + id), { id });

export function pick(runtime: Runtime, point: VectorLike, options: PickOptions, all: boolean): Hit[] {
  const { x, y } = toPoint(point, 'The point');
  runtime.checkOptions(options, ['colliders'], "A pick's options");
  const colliders = checkBoolean(options.colliders ?? false, 'colliders');
  return decode(runtime, runtime.core.pick(x, y, colliders, all)) as Hit[];
}
