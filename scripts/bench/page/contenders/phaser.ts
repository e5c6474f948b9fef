import Phaser from 'phaser';
import { densityOf, isSmoothed } from '../../scenes.js';
import { spark } from '../scenes/sparks.js';
import { isInView, stride } from '../scenes/worlds.js';
import type { Contender, StageOf } from '../scripts.js';
import { background, label, tickSeconds, type Stage } from '../stage.js';
import { withoutGpuWork } from '../webgl.js';

const tickMs = tickSeconds * 1000;

async function open(
  { scene, canvas, image }: Stage,
  context?: CanvasRenderingContext2D,
  type = Phaser.CANVAS,
) {
  const density = densityOf(scene);
  const level = await new Promise<Phaser.Scene>((resolve) => {
    new Phaser.Game({
      type,
      canvas,
      context,
      width: scene.size[0] * density,
      height: scene.size[1] * density,
      scale: { mode: scene.showing ? Phaser.Scale.FIT : Phaser.Scale.NONE },
      backgroundColor: background,
      antialias: isSmoothed(scene),
      banner: false,
      audio: { noAudio: true },
      scene: {
        create(this: Phaser.Scene) {
          resolve(this);
        },
      },
    });
  });
  const { game } = level;
  game.loop.sleep();
  if (density !== 1) level.cameras.main.setOrigin(0).setZoom(density);
  level.textures.addImage('art', image);
  let time = 0;
  return {
    level,
    step: () => game.step((time += tickMs), tickMs),
    update: () => game.headlessStep((time += tickMs), tickMs),
  };
}

function contextThatDoesNothing(): CanvasRenderingContext2D {
  const members = Object.entries(Object.getOwnPropertyDescriptors(CanvasRenderingContext2D.prototype));
  const stubs = members.map(([name, { value }]) => [name, value ? () => undefined : undefined]);
  // The copy has fast properties, which an object built key by key may not.
  return { ...Object.fromEntries(stubs) } as CanvasRenderingContext2D;
}

/** Phaser's documentation recommends a Blitter for many images, but its Bobs cannot turn or scale. */
function addBobs(level: Phaser.Scene, { scene, members }: StageOf<'sprites'>): () => void {
  const blitter = level.add.blitter(-scene.side / 2, -scene.side / 2, 'art');
  const pairs = members.map((member) => ({ member, bob: blitter.create(0, 0) }));
  return () => {
    for (const { member, bob } of pairs) {
      bob.x = member.x;
      bob.y = member.y;
    }
  };
}

/** An Image is a Sprite without the cost of animation. */
function addImages(level: Phaser.Scene, { members }: StageOf<'sprites'>): () => void {
  const pairs = members.map((member) => ({
    member,
    image: level.add.image(0, 0, 'art').setScale(member.scale),
  }));
  return () => {
    for (const { member, image } of pairs) {
      image.x = member.x;
      image.y = member.y;
      image.rotation = member.rotation;
    }
  };
}

const imagesOf = (level: Phaser.Scene) =>
  level.children.list.filter((child) => child instanceof Phaser.GameObjects.Image);

export const phaser: Contender = {
  async sprites(stage) {
    const { level, step } = await open(stage);
    const move = (isSmoothed(stage.scene) ? addImages : addBobs)(level, stage);
    if (stage.scene.showing?.hasLabel) level.add.text(4, 4, label, { font: '10px sans-serif' });
    return {
      frame() {
        move();
        step();
      },
    };
  },

  async particles(stage) {
    const { size, count } = stage.scene;
    const { level, step, update } = await open(stage);
    const ticks = Math.round(spark.lifetime / tickSeconds);
    const emitter = level.add.particles(0, 0, 'art', {
      x: { min: 0, max: size[0] },
      y: { min: 0, max: size[1] },
      speed: spark.speed,
      lifespan: spark.lifetime * 1000,
      alpha: { start: 1, end: 0 },
      quantity: Math.round(count / ticks),
      reserve: count,
    });
    for (let tick = 0; tick < ticks; tick++) update();
    const positions = (): Phaser.GameObjects.Particles.Particle[] => {
      const living: Phaser.GameObjects.Particles.Particle[] = [];
      emitter.forEachAlive((particle) => living.push(particle), undefined);
      return living;
    };
    return { frame: step, positions };
  },

  /** The layers draw only the tiles in view. */
  async map(stage) {
    const { scene, layers, view } = stage;
    const { count, side } = scene;
    const { level, step } = await open(stage);
    for (const gids of layers) {
      const data = Array.from({ length: count }, (_, row) =>
        gids.slice(row * count, (row + 1) * count).map((gid) => gid - 1),
      );
      const map = level.make.tilemap({ data, tileWidth: side, tileHeight: side, insertNull: true });
      const layer = map.createLayer(0, map.addTilesetImage('art') ?? []) as Phaser.Tilemaps.TilemapLayer;
      layer.setCullPadding(0, 0);
    }
    return {
      frame() {
        level.cameras.main.setScroll(view.x, view.y);
        step();
      },
    };
  },

  async still(stage) {
    const { scene, points, view } = stage;
    const { level, step } = await open(stage);
    const blitter = level.add.blitter(0, 0, 'art');
    const bobs = points.map(({ x, y }) => blitter.create(x, y));
    return {
      frame() {
        blitter.setPosition(-scene.side / 2 - view.x, -scene.side / 2 - view.y);
        for (const bob of bobs) bob.visible = isInView(bob.x, bob.y, view, scene);
        step();
      },
    };
  },

  async hooks(stage) {
    const { level, step } = await open(stage, contextThatDoesNothing());
    class Walker extends Phaser.GameObjects.Image {
      preUpdate(): void {
        this.x += stride.x;
        this.y += stride.y;
      }
    }
    for (const { x, y } of stage.points) level.add.existing(new Walker(level, x, y, 'art'));
    return { frame: step, positions: () => imagesOf(level) };
  },

  async spawning(stage) {
    const { level, update } = await open(stage);
    let images: Phaser.GameObjects.Image[] = [];
    return {
      frame() {
        for (const image of images) image.destroy();
        images = stage.points.map(({ x, y }) => level.add.image(x, y, 'art'));
        update();
      },
      positions: () => imagesOf(level),
    };
  },
};

export const withWebGl = (objects: 'images' | 'blitter'): Contender => ({
  async sprites(stage) {
    const { level, step } = await open(stage, undefined, Phaser.WEBGL);
    const move = (objects === 'images' ? addImages : addBobs)(level, stage);
    return {
      frame() {
        move();
        step();
      },
      redraw: withoutGpuWork((level.renderer as Phaser.Renderer.WebGL.WebGLRenderer).gl, step),
    };
  },
});
