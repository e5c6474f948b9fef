// The XML atlases of Starling and Sparrow.

import { checkFrameCount, numberIn, writeAtlas, type Region } from './atlases/atlas-json.js';
import { fault } from './fault.js';

/** As the core's `readXml` gives it. */
export interface XmlElement {
  readonly tag: string;
  readonly line: number;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: readonly XmlElement[];
}

/** `pivots` are in pixels, by animation: Adobe Animate writes one only for the first frame. */
function regionOf({ attributes, line }: XmlElement, pivots: Map<string, readonly [number, number]>): Region {
  const { name } = attributes;
  if (!name) throw fault('INVALID_ATLAS', 'This SubTexture has no name.', line);
  const read = (key: string, otherwise?: number): number =>
    otherwise !== undefined && attributes[key] === undefined
      ? otherwise
      : numberIn(attributes[key], `The ${key} of "${name}"`, line);
  const isRotated = /^(true|1)$/i.test(attributes.rotated ?? '');
  const stored = [read('width'), read('height')];
  const [width, height] = (isRotated ? stored.reverse() : stored) as [number, number];
  const hasFrame = read('frameWidth', 0) > 0 && read('frameHeight', 0) > 0;
  const whole = hasFrame ? ([read('frameWidth'), read('frameHeight')] as const) : ([width, height] as const);
  const clip = name.replace(/(\D)\d+(\.\w+)?$/, '$1');
  if (attributes.pivotX !== undefined || attributes.pivotY !== undefined)
    pivots.set(clip, [read('pivotX', 0), read('pivotY', 0)]);
  const pivot = whole.includes(0) ? undefined : pivots.get(clip);
  return {
    ...{ name, line, x: read('x'), y: read('y'), width, height, whole },
    turn: isRotated ? 'clockwise' : undefined,
    offset: hasFrame ? [-read('frameX', 0), -read('frameY', 0)] : [0, 0],
    pivot: pivot && [pivot[0] / whole[0], pivot[1] / whole[1]],
  };
}

/** Gives the atlas as the core's JSON. */
export function readStarling({ tag, line, attributes, children }: XmlElement): string {
  const elements = tag === 'TextureAtlas' ? children.filter((child) => child.tag === 'SubTexture') : [];
  if (elements.length === 0)
    throw fault(
      'INVALID_ATLAS',
      'This has no <SubTexture> in a <TextureAtlas>. Export it for Starling or Sparrow.',
      line,
    );
  checkFrameCount(elements.length, line);
  const pivots = new Map<string, readonly [number, number]>();
  const regions = elements.map((element) => regionOf(element, pivots));
  return writeAtlas([{ image: attributes.imagePath ?? '', line, regions }]);
}
