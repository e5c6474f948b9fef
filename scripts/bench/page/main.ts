import type { SweepCell } from '../results.js';
import { densityOf, isDrawn, type ContenderName, type Kind, type Setting } from '../scenes.js';
import { imageFor, scripts, type Contender, type Script } from './scripts.js';
import { contextOf, makeCanvas, type Entry, type Stage } from './stage.js';

const contenders: Record<ContenderName, () => Promise<Contender>> = {
  Orrery: async () => (await import('./contenders/orrery.js')).orrery,
  // The same script, in a page that is served the other build.
  'Earlier Orrery': async () => (await import('./contenders/orrery.js')).orrery,
  'Orrery with only the 1%': async () => (await import('./contenders/orrery.js')).onlyThoseInView,
  'Orrery with plain sprites': async () => (await import('./contenders/effects.js')).withPlainSprites,
  'Orrery running 60 ticks': async () => (await import('./contenders/orrery.js')).sixtyTicks,
  'Orrery at a tenth the size': async () => (await import('./contenders/growth.js')).tenthSize,
  'Orrery with 100 rows': async () => (await import('./contenders/growth.js')).hundredthSize,
  'Orrery at its own size': async () => (await import('./contenders/orrery.js')).orrery,
  'Orrery at device resolution': async () => (await import('./contenders/orrery.js')).drawnAt('device'),
  'Orrery at game resolution': async () => (await import('./contenders/orrery.js')).drawnAt('game'),
  'Phaser WebGL': async () => (await import('./contenders/phaser.js')).withWebGl('images'),
  'Phaser WebGL Blitter': async () => (await import('./contenders/phaser.js')).withWebGl('blitter'),
  'PixiJS WebGL': async () => (await import('./contenders/pixi.js')).withWebGl('sprites'),
  'PixiJS WebGL particles': async () => (await import('./contenders/pixi.js')).withWebGl('particles'),
  'Orrery with bodies': async () => (await import('./contenders/crowds.js')).withBodies,
  'Orrery with a path each': async () => (await import('./contenders/chase.js')).pathEach,
  'Orrery with a tenth as many': async () => (await import('./contenders/chase.js')).tenthAsMany,
  'Orrery with no rollback': async () => (await import('./contenders/rollback.js')).neverRollingBack,
  'Orrery spread out': async () => (await import('./contenders/crowds.js')).spreadOut,
  'Orrery with a quarter as many': async () => (await import('./contenders/crowds.js')).quarterAsMany,
  Phaser: async () => (await import('./contenders/phaser.js')).phaser,
  Kontra: async () => (await import('./contenders/kontra.js')).kontra,
  PixiJS: async () => (await import('./contenders/pixi.js')).pixi,
  LittleJS: async () => (await import('./contenders/little.js')).little,
  'Hand-written loop': async () => (await import('./contenders/hand-written.js')).handWritten,
  Matter: async () => (await import('./contenders/solvers.js')).matter(),
  Planck: async () => (await import('./contenders/solvers.js')).planck(),
  Rapier: async () => (await import('./contenders/solvers.js')).rapier(false),
  'Rapier SIMD': async () => (await import('./contenders/solvers.js')).rapier(true),
  'Box2D 3': async () => (await import('./contenders/solvers.js')).box2d3(),
  'Box2D 2.4': async () => (await import('./contenders/solvers.js')).box2d2(),
};

/** After so many milliseconds of a round, a contender that draws skips to the round's last frame. */
const patience = 600;

export interface Runner {
  /** The milliseconds that each frame took. It throws if the contender's objects are not as they should be. */
  round(): Promise<number[]>;
  /** The canvas as a PNG, in Base64. */
  picture(): string;
}

async function enter<K extends Kind>(
  kind: K,
  contender: Contender,
  stage: Stage,
): Promise<[Script<K>, Entry]> {
  const script = scripts[kind](stage.scene);
  const entry = await contender[kind]?.({ ...stage, ...script.content });
  if (!entry) throw new Error('It has no such scene.');
  return [script, entry];
}

/** At the size that the reference draws, whatever the canvas's own. */
function pictureOf(canvas: HTMLCanvasElement, scene: Setting): string {
  const copy = makeCanvas(scene.size[0] * densityOf(scene), scene.size[1] * densityOf(scene));
  const context = contextOf(copy);
  context.imageSmoothingEnabled = false;
  context.drawImage(canvas, 0, 0, copy.width, copy.height);
  return copy.toDataURL().replace(/^.*,/, '');
}

async function setUp(name: ContenderName, scene: Setting): Promise<Runner> {
  const stage = {
    scene,
    canvas: document.body.appendChild(makeCanvas(...scene.size)),
    image: await imageFor(scene),
  };
  const [{ advance, faultOf }, entry] = await enter(scene.kind, await contenders[name](), stage);
  const canvas = entry.canvas ?? stage.canvas;
  if (canvas !== stage.canvas) stage.canvas.remove();
  const draws = isDrawn(scene.kind);
  const context = draws && !entry.redraw ? contextOf(canvas) : undefined;
  let frames = 0;
  return {
    async round() {
      const times = [];
      const deadline = performance.now() + patience;
      for (let frame = 0; frame < scene.frames; frame++) {
        if (draws && frame > 0 && frame < scene.frames - 1 && performance.now() > deadline) {
          advance?.();
          continue;
        }
        await entry.prepare?.(frame);
        if (draws) await new Promise(requestAnimationFrame);
        const start = performance.now();
        advance?.();
        const pending = entry.frame();
        if (pending instanceof Promise) await pending;
        // A canvas only records calls until its pixels are needed.
        context?.getImageData(0, 0, 1, 1);
        times.push(performance.now() - start);
        frames++;
      }
      const fault = faultOf?.((await entry.positions?.()) ?? [], frames);
      if (fault) throw new Error(`It did not run the scene: ${fault}.`);
      return times;
    },
    picture() {
      entry.redraw?.();
      return pictureOf(canvas, scene);
    },
  };
}

declare global {
  var setUpContender: typeof setUp;
  var sweepSide: (side: number, rounds: number) => Promise<SweepCell[]>;
}
globalThis.setUpContender = setUp;
globalThis.sweepSide = async (side, rounds) => (await import('./sweep.js')).sweepSide(side, rounds);
