import type { Point } from '../../runtime/components/vector.js';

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
