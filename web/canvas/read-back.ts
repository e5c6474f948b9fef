import { release, type MakeCanvas, type Picture } from './surface.js';

/** iOS makes no canvas with more pixels than a square of this side. */
const maxSide = 4096;

export const fitsCanvas = (width: number, height: number): boolean => width * height <= maxSide ** 2;

/** A rectangle of a picture's pixels, or nothing where they may not be read, as for one from another origin. */
export function readPixels(
  makeCanvas: MakeCanvas,
  picture: Picture,
  [x, y, width, height]: readonly [number, number, number, number],
): ImageData | undefined {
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
