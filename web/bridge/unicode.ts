// Unicode's rules for text. The core asks for them, and the canvas uses them for a Text. Offsets are a string's.

import bidiModule, { type Bidi } from 'bidi-js';
import { LineBreaker } from 'linebreak';

/** The package declares its types as CommonJS, but its default export is the function. */
const bidiFactory = bidiModule as unknown as () => Bidi;
let bidi: Bidi | undefined;
let segmenter: Intl.Segmenter | undefined;

/** Where a line may start, and then the text's length. */
export const lineBreaksIn = (text: string): number[] =>
  Array.from(new LineBreaker(text), ({ position }) => position);

/** The characters as a reader counts them. */
export const graphemesIn = (text: string): string[] =>
  Array.from((segmenter ??= new Intl.Segmenter()).segment(text), ({ segment }) => segment);

/** The embedding level of each code unit, and that of the first paragraph. An odd one runs from the right. */
export function bidiLevelsIn(text: string): { levels: Uint8Array; base: number } {
  const { levels, paragraphs } = (bidi ??= bidiFactory()).getEmbeddingLevels(text);
  return { levels, base: paragraphs[0]?.level ?? 0 };
}

export const startsRightToLeft = (text: string): boolean =>
  /[\u0590-\uffff]/.test(text) && bidiLevelsIn(text).base === 1;
