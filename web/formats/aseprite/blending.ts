// Aseprite's blend modes. Most are those of the W3C's Compositing and Blending. Channels run from 0 to 1.

type Rgb = readonly [number, number, number];
type Mode = (under: Rgb, over: Rgb) => Rgb;

const each =
  (mix: (under: number, over: number) => number): Mode =>
  (under, over) => [mix(under[0], over[0]), mix(under[1], over[1]), mix(under[2], over[2])];
const mapped = ([r, g, b]: Rgb, change: (channel: number) => number): Rgb => [
  change(r),
  change(g),
  change(b),
];

const screen = (under: number, over: number): number => under + over - under * over;
const hardLight = (under: number, over: number): number =>
  over <= 0.5 ? under * 2 * over : screen(under, 2 * over - 1);
/** At most 1, and 0 whenever `part` is. */
const share = (part: number, whole: number): number => (part <= 0 ? 0 : part >= whole ? 1 : part / whole);

function softLight(under: number, over: number): number {
  if (over <= 0.5) return under - (1 - 2 * over) * under * (1 - under);
  const lit = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : Math.sqrt(under);
  return under + (2 * over - 1) * (lit - under);
}

const luminosityOf = ([r, g, b]: Rgb): number => 0.3 * r + 0.59 * g + 0.11 * b;
const saturationOf = (color: Rgb): number => Math.max(...color) - Math.min(...color);

function withLuminosity(color: Rgb, wanted: number): Rgb {
  const shift = wanted - luminosityOf(color);
  const moved = mapped(color, (channel) => channel + shift);
  const [least, most] = [Math.min(...moved), Math.max(...moved)];
  const room = least < 0 ? wanted / (wanted - least) : most > 1 ? (1 - wanted) / (most - wanted) : 1;
  return mapped(moved, (channel) => wanted + (channel - wanted) * room);
}

function withSaturation(color: Rgb, wanted: number): Rgb {
  const [least, range] = [Math.min(...color), saturationOf(color)];
  return mapped(color, (channel) => (range > 0 ? ((channel - least) * wanted) / range : 0));
}

/** By their numbers in the file, from 1. */
const modes: readonly Mode[] = [
  each((under, over) => under * over),
  each(screen),
  each((under, over) => hardLight(over, under)),
  each(Math.min),
  each(Math.max),
  each((under, over) => share(under, 1 - over)),
  each((under, over) => 1 - share(1 - under, over)),
  each(hardLight),
  each(softLight),
  each((under, over) => Math.abs(under - over)),
  each((under, over) => under + over - 2 * under * over),
  (under, over) => withLuminosity(withSaturation(over, saturationOf(under)), luminosityOf(under)),
  (under, over) => withLuminosity(withSaturation(under, saturationOf(over)), luminosityOf(under)),
  (under, over) => withLuminosity(over, luminosityOf(under)),
  (under, over) => withLuminosity(under, luminosityOf(over)),
  each((under, over) => Math.min(under + over, 1)),
  each((under, over) => Math.max(under - over, 0)),
  each(share),
];

export const isBlendMode = (mode: number): boolean => mode <= modes.length;

/** In a greyscale sprite, Aseprite draws hue, saturation, colour and luminosity as normal, and addition as exclusion. */
export const modeInGrey = (mode: number): number => (mode >= 12 && mode <= 15 ? 0 : mode === 16 ? 11 : mode);

const colorAt = (pixels: Uint8ClampedArray, at: number): Rgb => [
  (pixels[at] as number) / 255,
  (pixels[at + 1] as number) / 255,
  (pixels[at + 2] as number) / 255,
];

/** Puts one RGBA pixel over another. Neither is premultiplied. */
export function blendPixel(
  target: Uint8ClampedArray,
  to: number,
  source: Uint8ClampedArray,
  from: number,
  opacity: number,
  mode: number,
): void {
  const overAlpha = ((source[from + 3] as number) / 255) * opacity;
  if (overAlpha === 0) return;
  const underAlpha = (target[to + 3] as number) / 255;
  const alpha = overAlpha + underAlpha * (1 - overAlpha);
  const mixed =
    mode > 0 && underAlpha > 0 ? modes[mode - 1]?.(colorAt(target, to), colorAt(source, from)) : undefined;
  // Over a half-clear ground, Aseprite gives the mode more weight than the W3C does.
  const weight = underAlpha + (1 - underAlpha) * underAlpha * overAlpha;
  for (let channel = 0; channel < 3; channel++) {
    const under = target[to + channel] as number;
    let over = source[from + channel] as number;
    if (mixed) over += ((mixed[channel] as number) * 255 - over) * weight;
    target[to + channel] = under + ((over - under) * overAlpha) / alpha;
  }
  target[to + 3] = alpha * 255;
}
