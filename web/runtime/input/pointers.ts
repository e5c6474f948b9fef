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

function pointing(runtime: Runtime, index: number, signal: number, player = 0): Pointing {
  const { core, inputFeed } = runtime;
  const is = (bit: number): boolean => (core.inputState(signal, player) & bit) !== 0;
  const along = (axis: number, inWorld: boolean): number => {
    inputFeed.readsPointer = true;
    return core.pointerAxis(index, axis, inWorld, player);
  };
  return liveView<Pointing>(runtime, {
    x: () => along(0, false),
    y: () => along(1, false),
    world: () => withArithmetic({ x: along(0, true), y: along(1, true) }),
    section() {
      inputFeed.readsPointer = true;
      return runtime.nodes.maybe('section', core.pointerSection(index, player));
    },
    down: () => is(Bit.down),
    pressed: () => is(Bit.pressed),
    released: () => is(Bit.released),
  });
}

/** One player's, or with 0 whoever's was used last. */
export function createPointer(runtime: Runtime, player: number): Pointer {
  const scrolled = (axis: number): number => {
    runtime.inputFeed.readsWheel = true;
    return runtime.core.scrolled(axis, player);
  };
  const wheel = liveView<Point>(runtime, { x: () => scrolled(0), y: () => scrolled(1) });
  return Object.assign(pointing(runtime, touchCount, runtime.core.inputCode('MouseLeft'), player), { wheel });
}

export const createTouch = (runtime: Runtime, id: number): Touch =>
  Object.assign(pointing(runtime, id, Code.firstTouch + id), { id });

export function pick(
  runtime: Runtime,
  point: VectorLike,
  options: PickOptions,
  all: boolean,
  player = 0,
): Hit[] {
  const { x, y } = toPoint(point, 'The point');
  runtime.checkOptions(options, ['colliders'], "A pick's options");
  const colliders = checkBoolean(options.colliders ?? false, 'colliders');
  return decode(runtime, runtime.core.pick(x, y, colliders, all, player)) as Hit[];
}
