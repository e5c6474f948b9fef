import { release, type MakeCanvas, type Picture } from './surface.js';

/** iOS makes no canvas with more pixels than a square of this side. */
const maxSide = 4096;

export const fitsCanvas = (width: number, height: number): boolean => width * height <= maxSide ** 2;

let isReliable: boolean | undefined;

/** To resist fingerprinting, a browser may answer `getImageData` with noise. Some only change the lowest bits. */
export function readsTruly(makeCanvas: MakeCanvas): boolean {
  if (isReliable !== undefined) return isReliable;
  const side = 8;
  const context = makeCanvas(side, side, true);
  const written = context.createImageData(side, side);
  written.data.set(written.data.map((_, at) => (at % 4 === 3 ? 255 : at)));
  context.putImageData(written, 0, 0);
  const { data } = context.getImageData(0, 0, side, side);
  release(context);
  return (isReliable = written.data.every((byte, at) => Math.abs(byte - (data[at] ?? 0)) <= 8));
}

/** From any way in which a canvas writes sRGB: `#rrggbb`, `rgba(r, g, b, a)` or `color(srgb r g b / a)`. */
function bytesOf(style: string): number[] {
  if (style.startsWith('#')) return [...[1, 3, 5].map((at) => parseInt(style.slice(at, at + 2), 16)), 255];
  const [red = 0, green = 0, blue = 0, alpha = 1] = style.match(/-?[\d.]+(e-\d+)?/g)?.map(Number) ?? [];
  const scale = style.startsWith('rgb') ? 1 : 255;
  return [...new Uint8ClampedArray([red * scale, green * scale, blue * scale, alpha * 255])];
}

/** A CSS colour as RGBA bytes. The canvas is the only parser that knows every notation. */
export function readColor(makeCanvas: MakeCanvas, css: string): number {
  const context = makeCanvas(1, 1, true);
  context.fillStyle = css;
  let bytes: number[];
  if (readsTruly(makeCanvas)) {
    context.fillRect(0, 0, 1, 1);
    bytes = [...context.getImageData(0, 0, 1, 1).data];
  } else {
    // Whatever went in, a mixture comes back in sRGB.
    context.fillStyle = `color-mix(in srgb, ${css}, ${css})`;
    bytes = bytesOf(context.fillStyle);
  }
  release(context);
  return bytes.reduceRight((color, byte) => (color << 8) | byte, 0);
}

/** A rectangle of a picture's pixels, or nothing where they may not be read, as for one from another origin. */
export function readPixels(
  makeCanvas: MakeCanvas,
  picture: Picture,
  [x, y, width, height]: readonly [number, number, number, number],
): ImageData | undefined {
  if (!readsTruly(makeCanvas)) return undefined;
  const [across, down] = [Math.min(width, maxSide), Math.min(height, maxSide)];
  const reader = makeCanvas(across, down, true);
  const readPiece = (left: number, top: number): ImageData => {
    reader.drawImage(picture, -x - left, -y - top);
    return reader.getImageData(0, 0, Math.min(across, width - left), Math.min(down, height - top));
  };
  try {
    if (across === width && down === height) return readPiece(0, 0);
    const whole = reader.createImageData(width, height);
    for (let top = 0; top < height; top += down) {
      for (let left = 0; left < width; left += across) {
        reader.clearRect(0, 0, across, down);
        const piece = readPiece(left, top);
        const rowBytes = piece.width * 4;
        for (let row = 0; row < piece.height; row++) {
          const bytes = piece.data.subarray(row * rowBytes, (row + 1) * rowBytes);
          whole.data.set(bytes, ((top + row) * width + left) * 4);
        }
      }
    }
    return whole;
  } catch {
    return undefined;
  } finally {
    release(reader);
  }
}
