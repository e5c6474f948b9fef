// The frames and clips that an entity's Sprite offers.

import type { Picture } from '../../canvas/surface.js';
import type { Runtime } from '../../runtime/runtime.js';

type Sides = readonly [x: number, y: number, width: number, height: number];

export interface FramePicture {
  readonly image: number;
  /** The pixels in that image, and where they go within `size`. */
  readonly source: Sides;
  readonly trim: Sides;
  readonly size: readonly [width: number, height: number];
  /** How the atlas has turned them, clockwise. */
  readonly quarterTurns: number;
}

export interface ClipSummary {
  readonly name: string;
  /** Its number of frames, and the first of them. */
  readonly length: number;
  readonly first?: number;
  /** Why it cannot be played. */
  readonly problem?: string;
}

/** None while the image is not loaded, and for a map's tiles. */
export const countFrames = ({ core }: Runtime, entity: number): number | undefined =>
  (JSON.parse(core.countFrames(entity)) as number | null) ?? undefined;

export const frameNames = ({ core }: Runtime, entity: number): string[] =>
  JSON.parse(core.frameNames(entity)) as string[];

export const pictureOfFrame = ({ core }: Runtime, entity: number, frame: number): FramePicture | undefined =>
  (JSON.parse(core.describeFrame(entity, frame)) as FramePicture | null) ?? undefined;

export const clipsOf = ({ core }: Runtime, entity: number): ClipSummary[] =>
  JSON.parse(core.listClips(entity)) as ClipSummary[];

export const clipNamed = ({ core }: Runtime, entity: number, name: string): ClipSummary =>
  JSON.parse(core.describeClip(entity, name)) as ClipSummary;

/** Draws it as large as fits, in the middle of the canvas. */
export function paintFrame(
  { resources }: Runtime,
  context: CanvasRenderingContext2D,
  { image, source, trim: [x, y, width, height], size, quarterTurns }: FramePicture,
): void {
  const picture = resources.pictures[image] as Picture | undefined;
  if (!picture) return;
  const { canvas } = context;
  const scale = Math.min(canvas.width / size[0], canvas.height / size[1]);
  const [across, down] = quarterTurns === 0 ? [width, height] : [height, width];
  context.imageSmoothingEnabled = scale < 1;
  context.translate(canvas.width / 2, canvas.height / 2);
  context.scale(scale, scale);
  context.translate(x + (width - size[0]) / 2, y + (height - size[1]) / 2);
  context.rotate((-quarterTurns * Math.PI) / 2);
  context.drawImage(picture, ...source, -across / 2, -down / 2, across, down);
}
