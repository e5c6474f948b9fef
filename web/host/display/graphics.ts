import { EngineError } from '../../bridge/errors.js';
import { cssFont } from '../../canvas/fonts.js';
import { fitsCanvas, readPixels } from '../../canvas/read-back.js';
import type { Context, MakeCanvas, Picture as Drawable } from '../../canvas/surface.js';
import type { Bytes, Picture, Platform } from '../../runtime/platform.js';
import { isNode } from '../files.js';
import { checkImageSize, checkPngSums, inspectImage } from '../image-checks.js';
import { importNodeCanvas } from '../node-canvas.js';
import { plainImage } from '../plain-images.js';

/** How images, fonts and scratch canvases are made where the game runs. */
export interface Graphics extends Omit<Platform, 'base' | 'read' | 'list' | 'tiledProjects'> {
  readonly makeCanvas: MakeCanvas;
}

const isImageData = (image: Picture): image is ImageData =>
  (image as Partial<ImageData>).data instanceof Uint8ClampedArray;

function withCanvases(
  parts: Omit<Graphics, 'withoutColor' | 'copyImage' | 'pixelsOf' | 'imageFrom' | 'stitch' | 'measureText'>,
): Graphics {
  const { makeCanvas } = parts;
  const read = (picture: Picture): ImageData | undefined =>
    readPixels(makeCanvas, picture as Drawable, [0, 0, picture.width, picture.height]);
  /** A bitmap may be larger than any canvas. */
  const needsBitmap = ({ width, height }: Picture): boolean => !isNode && !fitsCanvas(width, height);
  const withoutColor = (picture: Picture, rgb: number): Picture | Promise<Picture> => {
    const { width, height } = picture;
    const pixels = read(picture);
    if (!pixels) return picture;
    const words = new Uint32Array(pixels.data.buffer, pixels.data.byteOffset, width * height);
    const key = (0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16)) >>> 0;
    for (let at = words.indexOf(key); at >= 0; at = words.indexOf(key, at + 1)) words[at] = 0;
    if (needsBitmap(picture)) return createImageBitmap(pixels);
    const context = makeCanvas(width, height, true);
    context.putImageData(pixels, 0, 0);
    return context.canvas;
  };
  const drawCopy = (image: Picture): Context => {
    const { width, height } = checkImageSize(image);
    // A readable canvas is in main memory, where a reset of the graphics card cannot wipe this only copy.
    const context = makeCanvas(width, height, true);
    if (isImageData(image)) context.putImageData(image, 0, 0);
    else context.drawImage(image as CanvasImageSource, 0, 0, width, height);
    return context;
  };
  const copyNow = (image: Picture): Picture | Promise<Picture> => {
    const { width, height } = checkImageSize(image);
    if (!needsBitmap(image)) return drawCopy(image).canvas;
    return createImageBitmap(image as ImageBitmapSource, { resizeWidth: width, resizeHeight: height });
  };
  const copyImage = (image: Picture): Picture | Promise<Picture> => {
    const element = image as Partial<HTMLImageElement>;
    if (element.complete === false) return Promise.resolve(element.decode?.()).then(() => copyNow(image));
    try {
      return copyNow(image);
    } catch (error) {
      return Promise.reject(error as Error);
    }
  };
  const pixelsOf = (image: Picture): Bytes | undefined => {
    try {
      checkImageSize(image);
      const pixels = isImageData(image) ? image : read(image);
      return pixels && new Uint8Array(pixels.data);
    } catch {
      // It is not an image that could be loaded.
      return undefined;
    }
  };
  const imageFrom = (size: Picture, pixels: Bytes): Picture => {
    const { width, height } = checkImageSize(size);
    const context = makeCanvas(width, height, true);
    const data = context.createImageData(width, height);
    data.data.set(pixels);
    context.putImageData(data, 0, 0);
    return context.canvas;
  };
  const stitch: Graphics['stitch'] = (picture, size, columns, rows) => {
    const { width, height } = checkImageSize(size);
    const down = [...rows];
    const top = down.reduce((least, [first]) => Math.min(least, first), picture.height - 1);
    const span = down.reduce((most, [first, count]) => Math.max(most, first + count - top), 1);
    // One axis after the other, so that the draws add up and do not multiply.
    const [strip, whole] = [makeCanvas(width, span, true), makeCanvas(width, height, true)];
    let [x, y] = [0, 0];
    for (const [first, count] of columns) {
      strip.drawImage(picture as Drawable, first, top, count, span, x, 0, count, span);
      x += count;
    }
    for (const [first, count] of down) {
      whole.drawImage(strip.canvas, 0, first - top, width, count, 0, y, width, count);
      y += count;
    }
    return whole.canvas;
  };
  let measurer: Context | undefined;
  const measureText: Graphics['measureText'] = (text, ...font) => {
    measurer ??= makeCanvas(1, 1, true);
    measurer.font = cssFont(...font);
    return measurer.measureText(text).width;
  };
  return { ...parts, withoutColor, copyImage, pixelsOf, imageFrom, stitch, measureText };
}

function browserGraphics(): Graphics {
  const makeCanvas: Graphics['makeCanvas'] = (width, height, readable, opaque = false) => {
    const settings = { willReadFrequently: readable, alpha: !opaque };
    const context = new OffscreenCanvas(width, height).getContext('2d', settings);
    if (context) return context;
    throw new EngineError(
      'UNSUPPORTED',
      `The browser could not make a canvas of ${String(width)}×${String(height)}.`,
    );
  };
  return withCanvases({ makeCanvas, decodeImage: decodeInBrowser, addFont: addFontInBrowser });
}

async function decodeInBrowser(file: Bytes): Promise<Picture> {
  const { type, bytes } = plainImage(file);
  if (type !== 'svg') return createImageBitmap(new Blob([bytes]), { colorSpaceConversion: 'none' });
  // Only an image element decodes SVG.
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([bytes], { type: 'image/svg+xml' }));
  try {
    await image.decode();
    return await createImageBitmap(image);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

async function addFontInBrowser(family: string, bytes: Bytes): Promise<() => void> {
  // A worker has its fonts on the global object.
  const { fonts } = typeof document === 'object' ? document : (globalThis as unknown as FontFaceSource);
  const face = await new FontFace(family, bytes).load();
  fonts.add(face);
  return () => void fonts.delete(face);
}

async function nodeGraphics(): Promise<Graphics> {
  const library = await importNodeCanvas(EngineError);
  return withCanvases({
    makeCanvas: (width, height) => library.createCanvas(width, height).getContext('2d') as unknown as Context,
    async decodeImage(file) {
      const { type, bytes } = plainImage(file);
      if (type === 'png') await checkPngSums(bytes);
      return library.loadImage(bytes);
    },
    addFont(family, bytes) {
      const key = library.GlobalFonts.register(Buffer.from(bytes), family);
      if (!key) return Promise.reject(new Error('it is damaged'));
      return Promise.resolve(() => void library.GlobalFonts.remove(key));
    },
  });
}

/** The simulation only ever needs an image's size. */
const sizesOnly: Graphics = {
  makeCanvas() {
    throw new EngineError('UNSUPPORTED', 'A headless game has no canvas.');
  },
  async decodeImage(bytes) {
    const { type, width, height } = inspectImage(bytes);
    if (type === 'png') await checkPngSums(bytes);
    return { width, height };
  },
  copyImage: (image) =>
    new Promise((resolve) => {
      resolve(checkImageSize(image));
    }),
  pixelsOf: () => undefined,
  measureText: () => undefined,
  imageFrom: checkImageSize,
  stitch: (_picture, size) => checkImageSize(size),
  withoutColor: (picture) => picture,
  addFont: () => Promise.resolve(() => undefined),
};

export async function chooseGraphics(hasCanvas: boolean): Promise<Graphics> {
  if (!isNode) return browserGraphics();
  return hasCanvas ? nodeGraphics() : sizesOnly;
}
