import { ShapeSheet } from '../bridge/layout.js';
import type { Context, MakeCanvas } from './surface.js';

/** No asset has this id, so it stands for the sheet of shapes. */
export const shapeSheetImage = 0;

/** How opaque each round shape is, at a distance from its centre given in radii; by its row on the sheet. */
const rows: readonly (readonly [top: number, opacity: (distance: number, radius: number) => number])[] = [
  [ShapeSheet.circleTop, (distance, radius) => (1 - distance) * radius + 0.5],
  [
    ShapeSheet.glowTop,
    (distance) => (distance < 1 ? (1 - distance * distance) ** 2 * (1 - distance / 2) : 0),
  ],
];

/**
 * Paints the white square, circles and glows that particles without an image are tinted from. The layout is in
 * src/modules/particles/drawing.h. Arithmetic, rather than paths, makes them alike on every canvas.
 */
export function paintShapeSheet(makeCanvas: MakeCanvas): Context {
  const margin = 2;
  const [width, height] = [3 * ShapeSheet.largest + margin, ShapeSheet.glowTop + ShapeSheet.largest + margin];
  const context = makeCanvas(width, height, false);
  const pixels = context.createImageData(width, height);
  const paint = (left: number, top: number, side: number, opacity: (typeof rows)[number][1]): void => {
    const radius = side / 2;
    for (let y = 0; y < side; y++) {
      for (let x = 0; x < side; x++) {
        const at = ((top + y) * width + left + x) * 4;
        pixels.data.fill(255, at, at + 3);
        pixels.data[at + 3] = 255 * opacity(Math.hypot(x + 0.5 - radius, y + 0.5 - radius) / radius, radius);
      }
    }
  };
  paint(0, ShapeSheet.squareTop, ShapeSheet.squareSide, () => 1);
  for (const [top, opacity] of rows) {
    for (let side: number = ShapeSheet.smallest; side <= ShapeSheet.largest; side *= 2)
      paint(2 * side, top, side, opacity);
  }
  context.putImageData(pixels, 0, 0);
  return context;
}
