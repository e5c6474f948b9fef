// Writes an atlas as TexturePacker's JSON, with each part on the line that it has in its own file. So what the core
// says of a frame has the right place.

import { fault } from '../fault.js';

export interface Region {
  readonly name: string;
  readonly line: number;
  /** Its corner on the page, and its size before it was turned. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly turn?: 'clockwise' | 'counterClockwise' | undefined;
  /** The untrimmed picture's size, and how far from its top left the stored pixels lie. */
  readonly whole: readonly [width: number, height: number];
  readonly offset: readonly [x: number, y: number];
  /** As a share of `whole`. */
  readonly pivot?: readonly [x: number, y: number] | undefined;
  readonly borders?: Readonly<Record<'left' | 'right' | 'top' | 'bottom', number>> | undefined;
}

export interface Page {
  readonly image: string;
  readonly line: number;
  readonly scale?: number | undefined;
  readonly premultiplied?: boolean;
  readonly regions: Region[];
}

const maxFrames = 100_000;

export function checkFrameCount(count: number, line: number): void {
  if (count > maxFrames)
    throw fault('LIMIT_EXCEEDED', `An atlas may have at most ${String(maxFrames)} frames.`, line);
}

/** `what` starts a sentence. */
export function numberIn(text: string | undefined, what: string, line: number): number {
  const number = Number(text);
  if (text?.trim() && Number.isFinite(number)) return number;
  throw fault(
    'INVALID_ATLAS',
    text === undefined ? `${what} is missing.` : `${what} must be a number, not "${text.slice(0, 40)}".`,
    line,
  );
}

function frameOf({ name, x, y, width: w, height: h, turn, whole, offset, pivot, borders }: Region): object {
  return {
    filename: name,
    frame: { x, y, w, h },
    rotated: turn !== undefined,
    counterClockwise: turn === 'counterClockwise',
    spriteSourceSize: { x: offset[0], y: offset[1], w, h },
    sourceSize: { w: whole[0], h: whole[1] },
    pivot,
    borders,
  };
}

export function writeAtlas(pages: readonly Page[]): string {
  let line = 1;
  const onLine = (wanted: number, json: string): string => {
    const breaks = '\n'.repeat(Math.max(wanted - line, 0));
    line += breaks.length;
    return breaks + json;
  };
  const textures = pages.map(({ line: pageLine, regions, ...page }) => {
    const head = onLine(pageLine, JSON.stringify(page).slice(0, -1));
    return `${head},"frames":[${regions.map((region) => onLine(region.line, JSON.stringify(frameOf(region)))).join()}]}`;
  });
  return `{"textures":[${textures.join()}]}`;
}
