import { isSmoothed, type Setting } from '../../scenes.js';
import { seededRandom } from '../stage.js';

export interface Member {
  /** Of its centre. Whole numbers unless the scene is smoothed. */
  x: number;
  y: number;
  rotation: number;
  readonly scale: number;
}

interface Mover extends Member {
  exactX: number;
  exactY: number;
  speedX: number;
  speedY: number;
  readonly spin: number;
}

/** Sprites that bounce around the canvas. Every contender runs this same code, then copies the results to its own objects. */
export class Flock {
  readonly #scene: Setting;
  readonly #movers: Mover[];

  constructor(scene: Setting) {
    const random = seededRandom();
    this.#scene = scene;
    this.#movers = Array.from({ length: scene.count }, () => ({
      x: 0,
      y: 0,
      rotation: scene.turned ? random() * 2 * Math.PI : 0,
      scale: scene.turned ? 0.75 + random() / 2 : 1,
      exactX: random() * scene.size[0],
      exactY: random() * scene.size[1],
      speedX: (1 + random() * 2) * (random() < 0.5 ? -1 : 1),
      speedY: (1 + random() * 2) * (random() < 0.5 ? -1 : 1),
      spin: scene.turned ? random() / 10 : 0,
    }));
  }

  get members(): readonly Member[] {
    return this.#movers;
  }

  move(): void {
    const { size } = this.#scene;
    const isExact = isSmoothed(this.#scene);
    for (const mover of this.#movers) {
      mover.exactX += mover.speedX;
      mover.exactY += mover.speedY;
      if (mover.exactX < 0 || mover.exactX > size[0]) mover.speedX = -mover.speedX;
      if (mover.exactY < 0 || mover.exactY > size[1]) mover.speedY = -mover.speedY;
      mover.x = isExact ? mover.exactX : Math.floor(mover.exactX);
      mover.y = isExact ? mover.exactY : Math.floor(mover.exactY);
      mover.rotation += mover.spin;
    }
  }
}
