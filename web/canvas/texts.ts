import { textAligns, TextField } from '../bridge/layout.js';
import type { CoreFunctions } from '../bridge/generated/functions.js';
import { floatAt, intAt, type Words } from './commands.js';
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

const genericFamilies = /^(serif|sans-serif|monospace|cursive|fantasy|math|emoji|system-ui|ui-[a-z-]+)$/i;

/** From the middle of a line, and as shares of the font's size. A canvas does not tell a font's own. */
const decorations = [
  { field: TextField.underline, offset: 0.4 },
  { field: TextField.strikethrough, offset: 0.04 },
];
const decorationThickness = 1 / 15;

/** As in Unicode's bidirectional algorithm, the first letter or mark of direction decides. */
const startsRightToLeft =
  /^[^\p{L}\u200e\u200f]*[\u200f\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** The family of a font file, by its asset id, once it has loaded. */
export type FamilyOf = (asset: number) => string | undefined;

/** The core's rule of where lines may break: see src/modules/text/line_breaks.h. */
export type NextPiece = CoreFunctions['nextTextPiece'];

/** Draws text commands. A text is decoded and wrapped when it is first seen, and then known by its id. */
export class Texts {
  readonly #layouts = new Map<number, Layout>();
  readonly #decoder = new TextDecoder();
  readonly #familyOf: FamilyOf;
  readonly #nextPiece: NextPiece;
  #frame = 0;

  constructor(familyOf: FamilyOf, nextPiece: NextPiece) {
    this.#familyOf = familyOf;
    this.#nextPiece = nextPiece;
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
    const italic = intAt(words, at + TextField.italic) ? 'italic ' : '';
    const bold = intAt(words, at + TextField.bold) ? 'bold ' : '';
    const font = `${italic}${bold}${floatAt(words, at + TextField.size)}px ${cssFamilies(family)}`;
    const width = floatAt(words, at + TextField.wrapWidth);
    surface.setFont(font);
    let paragraph: string[] = [];
    const paragraphs = [paragraph];
    let address = start + Math.ceil(familyBytes / 4) * 4;
    for (const end = address + intAt(words, at + TextField.textBytes); address < end;) {
      const length = this.#nextPiece(address, end - address, width > 0);
      if (length > 0) paragraph.push(read(address, length));
      else paragraphs.push((paragraph = []));
      address += Math.abs(length);
    }
    const lines = paragraphs.flatMap((pieces): Line[] => {
      const whole = pieces.join('');
      const direction = startsRightToLeft.test(whole) ? 'rtl' : 'ltr';
      const texts = width > 0 ? fillLines(surface.context, pieces, width) : [whole];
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

/** A canvas ignores a font it cannot parse, and a name such as Press Start 2P does not parse unquoted. */
function cssFamilies(families: string): string {
  const names = families.split(',').map((name) => name.replace(/["\\]|^\s*'|'\s*$/g, '').trim());
  return names.map((name) => (genericFamilies.test(name) ? name : `"${name}"`)).join(', ');
}

/** Only the canvas can measure a line. A word that is wider than one is broken between its characters. */
function fillLines(context: Context, words: readonly string[], width: number): string[] {
  const fits = (text: string): boolean => context.measureText(text.trimEnd()).width <= width;
  const lines: string[] = [];
  let line = '';
  for (const word of words) {
    // Marks and joiners stay with the character before them.
    for (const piece of fits(word) ? [word] : (word.match(/.(?:\p{M}|\u200d.| )*/gsu) ?? [])) {
      if (line !== '' && !fits(line + piece)) {
        lines.push(line.trimEnd());
        line = '';
      }
      line += piece;
    }
  }
  return [...lines, line.trimEnd()];
}
