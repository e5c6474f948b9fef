// The size, pivot and pixels of a sprite's frame. The engine works them out, from a copy in a scene of its own.

import type { Point, Rectangle } from '../../../index.js';
import type { Tree } from '../../../tooling/tree.js';
import { footprintsIn } from '../../../tooling/view/picking.js';
import type { SpriteFields } from './stored-fields.js';

/** The fields that choose the picture. */
export const pictureOf = ({ image, frame, columns, rows }: SpriteFields) => ({ image, frame, columns, rows });

/** Calls `read` with a scene that holds only this entity, and is gone afterwards. */
export function inSceneOfItsOwn<T>(tree: Tree, components: object, read: (scene: number) => T): T {
  const scene = tree.runtime.nodes.known('scene', tree.runtime.writer.createScene('', ''));
  try {
    scene.spawn({ components });
    return read(scene.id);
  } finally {
    scene.destroy();
  }
}

const measured = new WeakMap<Tree, Map<string, Rectangle | undefined>>();

function measurementsIn(workbench: Tree): Map<string, Rectangle | undefined> {
  const known = measured.get(workbench) ?? new Map<string, Rectangle | undefined>();
  if (!measured.has(workbench)) {
    const { resources } = workbench.runtime;
    const { onArtChanged } = resources;
    resources.onArtChanged = () => {
      onArtChanged();
      known.clear();
    };
    // An atlas may arrive after its image.
    resources.progress.listeners.add(() => known.clear());
    measured.set(workbench, known);
  }
  return known;
}

/** The whole frame about its pivot, at its own size. None while its image is not loaded. */
export function frameBoxOf(workbench: Tree, sprite: SpriteFields): Rectangle | undefined {
  if (sprite.image === '') return undefined;
  const [known, Sprite] = [measurementsIn(workbench), pictureOf(sprite)];
  const key = JSON.stringify(Sprite);
  if (!known.has(key)) {
    const [footprint] = inSceneOfItsOwn(workbench, { Sprite }, (scene) => footprintsIn(workbench, scene));
    known.set(key, footprint?.look === 'box' ? footprint.box : undefined);
  }
  return known.get(key);
}

/** The box that a sprite is drawn in, in its entity's space. */
export function spriteBoxOf(workbench: Tree, sprite: SpriteFields): Rectangle | undefined {
  const frame = frameBoxOf(workbench, sprite);
  const [width, height] = [sprite.size[0] || frame?.width, sprite.size[1] || frame?.height];
  if (!width || !height) return undefined;
  const [x, y] = sprite.origin;
  const pivot: Point =
    frame && x === 0.5 && y === 0.5 ? { x: -frame.x / frame.width, y: -frame.y / frame.height } : { x, y };
  return {
    x: -width * (sprite.flipX ? 1 - pivot.x : pivot.x),
    y: -height * (sprite.flipY ? 1 - pivot.y : pivot.y),
    width,
    height,
  };
}
