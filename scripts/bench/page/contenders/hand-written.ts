import { densityOf, isSmoothed } from '../../scenes.js';
import { tileColumns } from '../art.js';
import { Sparks } from '../scenes/sparks.js';
import { isInView } from '../scenes/worlds.js';
import type { Contender } from '../scripts.js';
import { background, contextOf, type Stage } from '../stage.js';
import { litByHand } from './lights.js';

async function open({ scene, canvas, image }: Stage) {
  const density = densityOf(scene);
  Object.assign(canvas, { width: scene.size[0] * density, height: scene.size[1] * density });
  const context = contextOf(canvas);
  context.imageSmoothingEnabled = isSmoothed(scene);
  const clear = (): void => {
    context.setTransform(density, 0, 0, density, 0, 0);
    context.globalAlpha = 1;
    context.fillStyle = background;
    context.fillRect(0, 0, ...scene.size);
  };
  return { context, clear, bitmap: await createImageBitmap(image), half: scene.side / 2 };
}

export const handWritten: Contender = {
  ...litByHand,

  async sprites(stage) {
    const { context, clear, bitmap, half } = await open(stage);
    const upright = (): void => {
      clear();
      for (const { x, y } of stage.members) context.drawImage(bitmap, x - half, y - half);
    };
    const turned = (): void => {
      clear();
      for (const { x, y, rotation, scale } of stage.members) {
        const cos = Math.cos(rotation) * scale;
        const sin = Math.sin(rotation) * scale;
        context.setTransform(cos, sin, -sin, cos, x, y);
        context.drawImage(bitmap, -half, -half);
      }
    };
    return { frame: stage.scene.turned ? turned : upright };
  },

  async particles(stage) {
    const { context, clear } = await open(stage);
    const { side } = stage.scene;
    const sparks = new Sparks(stage.scene);
    return {
      frame() {
        sparks.move();
        clear();
        context.fillStyle = 'white';
        for (const { x, y, alpha } of sparks.all) {
          context.globalAlpha = alpha;
          context.fillRect(x, y, side, side);
        }
      },
      positions: () => sparks.all,
    };
  },

  async map(stage) {
    const { context, clear, bitmap } = await open(stage);
    const { scene, layers, view } = stage;
    const { side, size, count } = scene;
    return {
      frame() {
        clear();
        for (const gids of layers) {
          for (let row = Math.floor(view.y / side); row * side < view.y + size[1]; row++) {
            for (let column = Math.floor(view.x / side); column * side < view.x + size[0]; column++) {
              const tile = (gids[row * count + column] ?? 0) - 1;
              if (tile < 0) continue;
              const left = (tile % tileColumns) * side;
              const top = Math.floor(tile / tileColumns) * side;
              const x = column * side - view.x;
              context.drawImage(bitmap, left, top, side, side, x, row * side - view.y, side, side);
            }
          }
        }
      },
    };
  },

  async still(stage) {
    const { context, clear, bitmap, half } = await open(stage);
    const { scene, points, view } = stage;
    return {
      frame() {
        clear();
        for (const { x, y } of points)
          if (isInView(x, y, view, scene)) context.drawImage(bitmap, x - half - view.x, y - half - view.y);
      },
    };
  },
};
