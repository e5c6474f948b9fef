import { createTestGame, screenshot } from 'orrery2d/testing';
import { PNG } from 'pngjs';

/** Gives a game of this size that draws, and `show(image, frame)`, which gives the PNG of that Sprite alone. */
export async function spriteViewer(t, size, options) {
  const game = await createTestGame({ size, draws: true, pixelArt: true, ...options });
  t.after(() => game.destroy());
  const scene = game.createScene('viewer');
  const show = async (image, frame = 0) => {
    await game.assets.load(image);
    const entity = scene.spawn(
      { components: { Sprite: { image, frame } } },
      { position: [size[0] / 2, size[1] / 2] },
    );
    const picture = PNG.sync.read(Buffer.from(screenshot(game)));
    entity.destroy();
    return picture;
  };
  return { game, show };
}

export const pixelsOf = ({ data }) =>
  Array.from({ length: data.length / 4 }, (_, at) => [...data.subarray(at * 4, at * 4 + 4)]);
