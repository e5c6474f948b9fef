// Unicode's rules for text. The core asks for them, and the canvas uses them for a Text. Offsets are a string's.

import bidiModule, { type Bidi } from 'bidi-js';
import { LineBreaker } from 'linebreak';

/** The package declares its types as CommonJS, but its default export is the function. */
const bidiFactory = bidiModule as unknown as () => Bidi;
let bidi: Bidi | undefined;
let segmenter: Intl.Segmenter | undefined;
const pieceSize = 256;

/** Where a line may start, and then the text's length. */
export const lineBreaksIn = (text: string): number[] =>
  Array.from(new LineBreaker(text), ({ position }) => position);

/** The characters as a reader counts them. V8 copies the whole text for each, so it is given a piece at a time. */
export function graphemesIn(text: string): string[] {
  segmenter ??= new Intl.Segmenter();
  const all: string[] = [];
  for (let start = 0, size = pieceSize; start < text.length;) {
    const found = Array.from(segmenter.segment(text.slice(start, start + size)), ({ segment }) => segment);
    // The cut may have halved a surrogate pair that belongs to the character before it.
    const whole = start + size < text.length ? found.slice(0, -2) : found;
    all.push(...whole);
    start += whole.join('').length;
    size = whole.length > 0 ? pieceSize : size * 2;
  }
  return all;
}

/** The embedding level of each code unit, and that of the first paragraph. An odd one runs from the right. */
export function bidiLevelsIn(text: string): { levels: Uint8Array; base: number } {
  const { levels, paragraphs } = (bidi ??= bidiFactory()).getEmbeddingLevels(text);
  return { levels, base: paragraphs[0]?.level ?? 0 };
}

export const startsRightToLeft = (text: string): boolean =>
  /[\u0590-\uffff]/.test(text) && bidiLevelsIn(text).base === 1;
