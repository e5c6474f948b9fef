// The fields of a Collider that fits the opaque pixels of its entity's Sprite.

import type { Data } from '../../../tooling/document/records.js';
import { boundsOf } from '../../../tooling/view/picking.js';
import type { Stage } from '../stage.js';
import { refusalOf } from './point-rules.js';
import { centreOf, clean, pairOf, pointOf, type Pair } from './space.js';
import { frameBoxOf, inSceneOfItsOwn, pictureOf, spriteBoxOf } from './sprite-frames.js';
import { fieldsOf, type NodeIn } from './subject.js';
import { polygonAround, ringsOf, type Pixels } from './tracing.js';

export const fittedShapes = ['box', 'circle', 'capsule', 'polygon'] as const;
export type FittedShape = (typeof fittedShapes)[number];

/** A larger picture is traced from a smaller copy. */
const maxSide = 1024;

/** The picture as the engine draws it, before it is flipped. Only a nine-slice is drawn at the sprite's size. */
function pixelsOf(workbench: Pick<Stage, 'tree' | 'overview'>, components: object, size: Pair): Pixels {
  const zoom = Math.min(1, maxSide / Math.max(...size));
  const [width = 1, height = 1] = size.map((side) => Math.max(1, Math.round(side * zoom)));
  const context = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as unknown as CanvasRenderingContext2D;
  inSceneOfItsOwn(workbench.tree, components, (scene) =>
    workbench.overview.paint(
      context,
      scene,
      { x: 0, y: 0, zoom },
      { background: 'transparent', pixelArt: true },
    ),
  );
  return context.getImageData(0, 0, width, height);
}

export function fittedFields(
  node: NodeIn,
  shape: FittedShape,
  workbench: Pick<Stage, 'tree' | 'overview'>,
): Data {
  const refuse = (reason: string): Error =>
    new Error(`The Collider of "${node.tree.label(node.id)}" cannot be fitted: ${reason}.`);
  const [sprite, NineSlice] = [fieldsOf(node, 'Sprite'), fieldsOf(node, 'NineSlice')];
  if (!sprite?.image) throw refuse('it has no Sprite with an image');
  const [frame, box] = [frameBoxOf(workbench.tree, sprite), spriteBoxOf(workbench.tree, sprite)];
  if (!frame || !box) throw refuse(`${sprite.image} is not loaded, or has no frame ${sprite.frame}`);
  const size: Pair = NineSlice ? [box.width, box.height] : [frame.width, frame.height];
  const Sprite = { ...pictureOf(sprite), size, origin: [0, 0] };
  const pixels = pixelsOf(workbench, { Sprite, ...(NineSlice && { NineSlice }) }, size);
  const rings = ringsOf(pixels);
  if (rings.length === 0) throw refuse(`its frame of ${sprite.image} is all transparent`);

  const place = ([column, row]: Pair): Pair => {
    const [across, down] = [column / pixels.width, row / pixels.height];
    return pairOf({
      x: box.x + box.width * (sprite.flipX ? 1 - across : across),
      y: box.y + box.height * (sprite.flipY ? 1 - down : down),
    });
  };
  const blank = { shape, size: [0, 0], radius: 0, points: [], offset: [0, 0] };
  if (shape === 'polygon') {
    // A staircase of single pixels becomes a slope, and a notch of one pixel stays.
    const tolerance = Math.max(0.9, Math.max(pixels.width, pixels.height) / 64);
    const isValid = (points: Pair[]): boolean => !refusalOf(node.tree, shape, points.map(place));
    return { ...blank, points: polygonAround(rings, tolerance, isValid).map(place) };
  }
  const bounds = boundsOf(rings.flat().map(place).map(pointOf)) ?? box;
  const [width, height, offset] = [clean(bounds.width), clean(bounds.height), pairOf(centreOf(bounds))];
  return shape === 'circle'
    ? { ...blank, radius: Math.max(width, height) / 2, offset }
    : { ...blank, size: [width, height], offset };
}
