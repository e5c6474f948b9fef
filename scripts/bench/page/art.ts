import { contextOf, makeCanvas, seededRandom } from './stage.js';

const shades = ['#fff3b0', '#ffc857', '#e9724c', '#c5283d', '#481d24'];

async function paint(
  width: number,
  height: number,
  draw: (context: CanvasRenderingContext2D) => void,
): Promise<HTMLImageElement> {
  const canvas = makeCanvas(width, height);
  draw(contextOf(canvas));
  const image = Object.assign(new Image(), { src: canvas.toDataURL() });
  await image.decode();
  return image;
}

function drawGem(context: CanvasRenderingContext2D, side: number, left = 0, top = 0): void {
  const cells = Math.min(side, 16);
  const unit = side / cells;
  for (let y = 0; y < cells; y++) {
    for (let x = 0; x < cells; x++) {
      const [u, v] = [(x * 16) / cells, (y * 16) / cells];
      if (Math.hypot(u - 7.5, v - 7.5) > 8) continue;
      context.fillStyle = shades[Math.floor(Math.hypot(u - 5, v - 4) / 2.7)] ?? '#000';
      context.fillRect(left + x * unit, top + y * unit, unit, unit);
    }
  }
}

/** A shaded gem with transparent corners. */
export const gem = (side: number) => paint(side, side, (context) => drawGem(context, side));

/** The same, with an edge that fades out over two pixels. */
export const softGem = (side: number) =>
  paint(side, side, (context) => {
    const half = side / 2;
    const shading = context.createRadialGradient(0.7 * half, 0.6 * half, 0, half, half, half);
    shades.forEach((shade, index) => shading.addColorStop(index / (shades.length - 1), shade));
    context.fillStyle = shading;
    context.fillRect(0, 0, side, side);
    const edge = context.createRadialGradient(half, half, half - 2, half, half, half);
    edge.addColorStop(0, '#000');
    edge.addColorStop(1, '#0000');
    context.fillStyle = edge;
    context.globalCompositeOperation = 'destination-in';
    context.fillRect(0, 0, side, side);
  });

export const whiteSquare = (side: number) =>
  paint(side, side, (context) => {
    context.fillStyle = 'white';
    context.fillRect(0, 0, side, side);
  });

export const tileColumns = 8;

/** A row of tiles for each layer: opaque ground, then gems of many sizes twice over. */
export const tileset = (side: number) =>
  paint(tileColumns * side, 3 * side, (context) => {
    const random = seededRandom();
    for (let x = 0; x < tileColumns * side; x += 2) {
      for (let y = 0; y < side; y += 2) {
        context.fillStyle = `hsl(${90 + x} 45% ${20 + random() * 25}%)`;
        context.fillRect(x, y, 2, 2);
      }
    }
    for (let column = 0; column < tileColumns; column++) {
      drawGem(context, side - column, column * side, side);
      drawGem(context, side / 2, column * side + column, 2 * side + column);
    }
  });
