/*! Includes fflate, © 2023 Arjun Barrett, under the MIT licence. */

// libGDX's atlases, in the indented format and in the compact one of 1.9.13. Spine writes them too.

import { checkFrameCount, numberIn, writeAtlas, type Page, type Region } from './atlases/atlas-json.js';
import { fault } from './fault.js';

export { storedPixels, unpremultiply } from './atlases/premultiplied.js';

/** A line with a name, and the lines of "key: values" under it. */
interface Block {
  readonly name: string;
  readonly line: number;
  /** It is the first, or follows an empty line. */
  readonly isPage: boolean;
  readonly entries: Map<string, { readonly values: readonly string[]; readonly line: number }>;
}

function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let isPage = true;
  text.split(/\r\n?|\n/).forEach((untrimmed, index) => {
    const [content, line] = [untrimmed.trim(), index + 1];
    const colon = content.indexOf(':');
    if (content === '') {
      isPage = true;
    } else if (colon < 0 || (isPage && /^[a-z]:[\\/]/i.test(content))) {
      checkFrameCount(blocks.push({ name: content, line, isPage, entries: new Map() }) - 1, line);
      isPage = false;
    } else {
      // Those before the first page are about the whole file, and say nothing of its pictures.
      const values = content
        .slice(colon + 1)
        .split(',', 4)
        .map((value) => value.trim());
      blocks.at(-1)?.entries.set(content.slice(0, colon).trim(), { values, line });
    }
  });
  return blocks;
}

function numbersOf({ name, entries }: Block, key: string, count: number): number[] | undefined {
  const entry = entries.get(key);
  if (!entry) return undefined;
  const what = (index: number): string => `Value ${String(index + 1)} in the ${key} of "${name}"`;
  return Array.from({ length: count }, (_, index) => numberIn(entry.values[index], what(index), entry.line));
}

function turnOf({ name, entries }: Block): Region['turn'] {
  const { values: [rotate = 'false'] = [], line } = entries.get('rotate') ?? {};
  if (rotate === 'true' || rotate === '90') return 'counterClockwise';
  if (rotate === '270') return 'clockwise';
  if (rotate === 'false' || rotate === '0') return undefined;
  throw fault(
    'UNSUPPORTED',
    `"${name}" has the rotation "${rotate}". Pack it with quarter turns or none.`,
    line,
  );
}

function regionOf(block: Block): Region {
  const { name, line } = block;
  const read = (key: string, count = 2): number[] | undefined => numbersOf(block, key, count);
  const bounds = read('bounds', 4) ?? [...(read('xy') ?? []), ...(read('size') ?? [])];
  if (bounds.length < 4)
    throw fault('INVALID_ATLAS', `"${name}" has no "bounds", nor "xy" and "size".`, line);
  const [x, y, width, height] = bounds as [number, number, number, number];
  const offsets = read('offsets', 4) ?? [...(read('offset') ?? [0, 0]), ...(read('orig') ?? [])];
  const [left = 0, bottom = 0, ...original] = offsets;
  const [wholeWidth = width, wholeHeight = height] = original.some((side) => side !== 0) ? original : [];
  const [index = -1] = read('index', 1) ?? [];
  const split = read('split', 4) as [number, number, number, number] | undefined;
  // A side that does not stretch is written as -1.
  const side = (at: 0 | 1 | 2 | 3): number => Math.max(split?.[at] ?? 0, 0);
  return {
    name: index < 0 ? name : `${name}_${String(index)}`,
    line,
    ...{ x, y, width, height },
    turn: turnOf(block),
    whole: [wholeWidth, wholeHeight],
    offset: [left, wholeHeight - height - bottom],
    borders: split && { left: side(0), right: side(1), top: side(2), bottom: side(3) },
  };
}

function pageOf(block: Block): Page {
  const premultiplied = block.entries.get('pma')?.values[0] === 'true';
  const scale = numbersOf(block, 'scale', 1)?.[0];
  return { image: block.name, line: block.line, scale, premultiplied, regions: [] };
}

/** Gives the atlas as the core's JSON. */
export function readLibGdx(text: string): string {
  const pages: Page[] = [];
  for (const block of blocksOf(text)) {
    // An editor may have left empty lines between regions, which no page's keys could pass for.
    const isRegion =
      !block.isPage || (pages.length > 0 && (block.entries.has('xy') || block.entries.has('bounds')));
    if (isRegion) pages.at(-1)?.regions.push(regionOf(block));
    else pages.push(pageOf(block));
  }
  if (pages.every(({ regions }) => regions.length === 0))
    throw fault('INVALID_ATLAS', 'This libGDX atlas has no regions. Is this the right file?', 1);
  return writeAtlas(pages);
}
