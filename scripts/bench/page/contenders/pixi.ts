import {
  CanvasRenderer,
  Container,
  ParticleContainer,
  Renderer,
  SCALE_MODES,
  Sprite,
  Texture,
  Ticker,
} from 'pixi.js-legacy';
import { Sparks } from '../scenes/sparks.js';
import { isInView } from '../scenes/worlds.js';
import type { Contender } from '../scripts.js';
import { background, contextOf, type Stage } from '../stage.js';
import { withoutGpuWork } from '../webgl.js';

/** PixiJS's documentation recommends a ParticleContainer for many sprites. */
function open({ scene, canvas, image }: Stage, container: Container = new ParticleContainer(scene.count)) {
  const [width, height] = scene.size;
  const renderer = new CanvasRenderer({ view: canvas, width, height, background, hello: false });
  Ticker.system.stop();
  // That container leaves the sampling to the context.
  contextOf(canvas).imageSmoothingEnabled = scene.turned;
  if (container instanceof ParticleContainer) container.roundPixels = false;
  const texture = Texture.from(image, { scaleMode: scene.turned ? SCALE_MODES.LINEAR : SCALE_MODES.NEAREST });
  const add = (x = 0, y = 0): Sprite => {
    const sprite = container.addChild(new Sprite(texture));
    // On a canvas that container draws half a pixel further on.
    sprite.anchor.set(0.5 + 0.5 / scene.side);
    sprite.position.set(x, y);
    return sprite;
  };
  const root = new Container();
  root.addChild(container);
  return { container, add, render: () => renderer.render(root) };
}

export const pixi: Contender = {
  sprites(stage) {
    const { add, render } = open(stage);
    const pairs = stage.members.map((member) => ({ member, sprite: add() }));
    for (const { member, sprite } of pairs) sprite.scale.set(member.scale);
    return {
      frame() {
        for (const { member, sprite } of pairs) {
          sprite.position.set(member.x, member.y);
          if (stage.scene.turned) sprite.rotation = member.rotation;
        }
        render();
      },
    };
  },

  particles(stage) {
    const { container, add, render } = open(stage);
    const sparks = new Sparks(stage.scene);
    const pairs = sparks.all.map((spark) => ({ spark, sprite: add() }));
    return {
      frame() {
        sparks.move();
        for (const { spark, sprite } of pairs) {
          sprite.position.set(spark.x, spark.y);
          sprite.alpha = spark.alpha;
        }
        render();
      },
      positions: () => container.children,
    };
  },

  still(stage) {
    const { scene, points, view } = stage;
    const { container, add, render } = open(stage);
    const pairs = points.map((point) => ({ point, sprite: add(point.x, point.y) }));
    return {
      frame() {
        container.position.set(-view.x, -view.y);
        for (const { point, sprite } of pairs) sprite.visible = isInView(point.x, point.y, view, scene);
        render();
      },
    };
  },

  spawning(stage) {
    const { container, add } = open(stage, new Container());
    return {
      frame() {
        for (const sprite of container.removeChildren()) sprite.destroy();
        for (const { x, y } of stage.points) add(x, y);
      },
      positions: () => container.children,
    };
  },
};

export const withWebGl = (objects: 'sprites' | 'particles'): Contender => ({
  sprites({ scene, canvas, image, members }) {
    const [width, height] = scene.size;
    const renderer = new Renderer({ view: canvas, width, height, background, hello: false });
    Ticker.system.stop();
    const container: Container = objects === 'sprites' ? new Container() : new ParticleContainer(scene.count);
    const texture = Texture.from(image, { scaleMode: SCALE_MODES.NEAREST });
    const pairs = members.map((member) => ({ member, sprite: container.addChild(new Sprite(texture)) }));
    for (const { sprite } of pairs) sprite.anchor.set(0.5);
    const render = (): void => renderer.render(container);
    return {
      frame() {
        for (const { member, sprite } of pairs) sprite.position.set(member.x, member.y);
        render();
      },
      redraw: withoutGpuWork(renderer.gl, render),
    };
  },
});
