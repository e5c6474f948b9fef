// Small pictures of atlases and maps. A game of its own draws each, so the edited one loads nothing for it.

import { createGame, type Game, type Rectangle } from '../../../index.js';
import { runtimeIn } from '../../../tooling/runtime-access.js';
import { Tree } from '../../../tooling/tree.js';
import { footprintsIn } from '../../../tooling/view/picking.js';

/** A map, or the fields of a Sprite that choose its picture. */
export type Subject =
  | { readonly map: string }
  | { readonly image: string; readonly frame?: number; readonly columns?: number; readonly rows?: number };

/** Twice a thumbnail's, for dense screens. */
const [width, height] = [108, 84];
/** Of a larger map, only the middle is drawn. */
const maxSide = 2048;

/** Gives the area that it covers. */
async function show(game: Game, subject: Subject): Promise<Rectangle | undefined> {
  if ('map' in subject) {
    const scene = await game.loadScene(subject.map);
    for (const layer of scene.layers) layer.parallax = 1;
    return scene.bounds ?? undefined;
  }
  await game.assets.load(subject.image);
  const scene = game.createScene();
  scene.spawn({ components: { Sprite: subject } });
  return footprintsIn(new Tree(runtimeIn(game)), scene.id)[0]?.box;
}

async function draw(assets: URL, subject: Subject): Promise<ImageBitmap | undefined> {
  const canvas = new OffscreenCanvas(width, height);
  const game = await createGame({
    ...{ canvas, assets, size: [width, height], background: 'transparent', pixelArt: !('map' in subject) },
    onError: () => undefined,
  });
  try {
    game.stop();
    const area = await show(game, subject);
    const camera = game.scene?.camera;
    if (!area || !camera) return undefined;
    camera.position = [area.x + area.width / 2, area.y + area.height / 2];
    camera.zoom = Math.min(width / Math.min(area.width, maxSide), height / Math.min(area.height, maxSide));
    game.render();
    return await createImageBitmap(canvas);
  } finally {
    game.destroy();
  }
}

let latest: Promise<unknown> = Promise.resolve();

/** They are drawn one at a time. None if it is no longer wanted by then, or does not load: using the file says why. */
export function drawPreview(
  assets: URL,
  subject: Subject,
  signal: AbortSignal,
): Promise<ImageBitmap | undefined> {
  const drawn = latest
    .then(() => (signal.aborted ? undefined : draw(assets, subject)))
    .catch(() => undefined);
  latest = drawn;
  return drawn;
}
