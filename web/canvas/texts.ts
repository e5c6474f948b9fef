import { textAligns, TextField } from '../bridge/layout.js';
import { graphemesIn, lineBreaksIn, startsRightToLeft } from '../bridge/unicode.js';
import { floatAt, intAt, type Words } from './commands.js';
import { cssFont } from './fonts.js';
import type { Context, Surface } from './surface.js';

interface Layout {
  /** The half of the id that the cache's key lacks. */
  readonly check: number;
  readonly font: string;
  readonly lines: readonly Line[];
}

interface Line {
  readonly text: string;
  /** Of its paragraph. It decides on which side the punctuation at either end goes. */
  readonly direction: CanvasDirection;
}

/** Starting afresh this often bounds the cache, and rewraps the texts of a web font that arrived late. */
const framesKept = 120;

/** From the middle of a line, and as shares of the font's size. A canvas does not tell a font's own. */
const decorations = [
  { field: TextField.underline, offset: 0.4 },
  { field: TextField.strikethrough, offset: 0.04 },
];
const decorationThickness = 1 / 15;

/** By the core's `TextDirection`. */
const directions = [undefined, 'ltr', 'rtl'] as const;

/** The family of a font file, by its asset id, once it has loaded. */
export type FamilyOf = (asset: number) => string | undefined;

/** Draws text commands. A text is decoded and wrapped when it is first seen, and then known by its id. */
export class Texts {
  readonly #layouts = new Map<number, Layout>();
  readonly #decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  readonly #familyOf: FamilyOf;
  #frame = 0;

  constructor(familyOf: FamilyOf) {
    this.#familyOf = familyOf;
  }

  beginFrame(): void {
    if (++this.#frame % framesKept === 0) this.clear();
  }

  clear(): void {
    this.#layouts.clear();
  }

  /** Draws the command at `at`, on a surface that has its transform, opacity and blend mode. Returns its draw calls. */
  draw(surface: Surface, words: Words, at: number): number {
    const { context } = surface;
    const { font, lines } = this.#layoutOf(surface, words, at);
    surface.setFont(font);
    surface.setFill(intAt(words, at + TextField.color));
    context.textAlign = textAligns[intAt(words, at + TextField.align)] ?? 'left';
    context.textBaseline = 'middle';
    const lineHeight = floatAt(words, at + TextField.lineHeight);
    // The baseline counts halves of the block: none for its top, one for its middle, two for its bottom.
    const top = (lineHeight * (1 - lines.length * intAt(words, at + TextField.baseline))) / 2;
    const stroke = intAt(words, at + TextField.stroke);
    const isOutlined = stroke >>> 24 !== 0;
    const paintLines = (method: 'fillText' | 'strokeText'): void => {
      lines.forEach(({ text, direction }, index) => {
        if (context.direction !== direction) context.direction = direction;
        context[method](text, 0, top + index * lineHeight);
      });
    };
    const { direction } = context;
    const bars = barsOf(context, words, at, lines, top);
    if (isOutlined) {
      // The letters cover its inner half. Mitred corners would stick out of them in spikes.
      surface.setStroke(stroke, 2 * floatAt(words, at + TextField.strokeWidth));
      context.lineJoin = 'round';
      paintLines('strokeText');
      for (const bar of bars) context.strokeRect(...bar);
      context.lineJoin = 'miter';
    }
    paintLines('fillText');
    for (const bar of bars) context.fillRect(...bar);
    if (context.direction !== direction) context.direction = direction;
    return (lines.length + bars.length) * (isOutlined ? 2 : 1);
  }

  #layoutOf(surface: Surface, words: Words, at: number): Layout {
    const key = intAt(words, at + TextField.id) >>> 2;
    const check = intAt(words, at + TextField.id + 1);
    const known = this.#layouts.get(key);
    if (known?.check === check) return known;

    const read = (address: number, length: number): string =>
      this.#decoder.decode(new Uint8Array(words.ints.buffer, address, length));
    const start = (at + TextField.bytes) * 4;
    const familyBytes = intAt(words, at + TextField.familyBytes);
    const file = intAt(words, at + TextField.fontFile);
    const family = (file === 0 ? undefined : this.#familyOf(file)) ?? read(start, familyBytes);
    const [bold, italic] = [
      intAt(words, at + TextField.bold) !== 0,
      intAt(words, at + TextField.italic) !== 0,
    ];
    const font = cssFont(family, floatAt(words, at + TextField.size), bold, italic);
    const width = floatAt(words, at + TextField.wrapWidth);
    surface.setFont(font);
    const whole = read(start + Math.ceil(familyBytes / 4) * 4, intAt(words, at + TextField.textBytes));
    const lines = whole.split(/\r\n?|\n/).flatMap((paragraph): Line[] => {
      const direction =
        directions[intAt(words, at + TextField.direction)] ?? (startsRightToLeft(paragraph) ? 'rtl' : 'ltr');
      const texts = width > 0 ? fillLines(surface.context, paragraph, width) : [paragraph];
      return texts.map((text) => ({ text, direction }));
    });
    const layout = { check, font, lines };
    this.#layouts.set(key, layout);
    return layout;
  }
}

type Bar = [x: number, y: number, width: number, height: number];

/** The underlines and strike-throughs of a text whose first line has its middle at `top`. */
function barsOf(context: Context, words: Words, at: number, lines: readonly Line[], top: number): Bar[] {
  const size = floatAt(words, at + TextField.size);
  const thickness = size * decorationThickness;
  const bars: Bar[] = [];
  for (const { field, offset } of decorations) {
    if (!intAt(words, at + field)) continue;
    lines.forEach(({ text }, index) => {
      const { width } = context.measureText(text);
      const middle = top + index * floatAt(words, at + TextField.lineHeight) + offset * size;
      const left = (-width * intAt(words, at + TextField.align)) / 2;
      if (width > 0) bars.push([left, middle - thickness / 2, width, thickness]);
    });
  }
  return bars;
}

/** Only the canvas can measure a line. A word that is wider than one is broken between its characters. */
function fillLines(context: Context, paragraph: string, width: number): string[] {
  const fits = (text: string): boolean => context.measureText(text.trimEnd()).width <= width;
  const lines: string[] = [];
  let line = '';
  let start = 0;
  for (const end of lineBreaksIn(paragraph)) {
    const word = paragraph.slice(start, (start = end));
    for (const piece of fits(word) ? [word] : graphemesIn(word)) {
      if (line !== '' && !fits(line + piece)) {
        lines.push(line.trimEnd());
        line = '';
      }
      line += piece;
    }
  }
  return [...lines, line.trimEnd()];
}
