/** A loaded image. Where the game has a canvas it can be given to `drawImage`; headless in Node it is only a size. */
export interface Picture {
  readonly width: number;
  readonly height: number;
}

export type Bytes = Uint8Array<ArrayBuffer>;

/** Neighbouring columns or rows of an image. */
export type Run = readonly [first: number, count: number];

/** There is nothing at that address, so another spelling of it may be tried. */
export class MissingFile extends Error {}

export class TooLarge extends Error {}

/** Hears of a download as it grows. `stated` is the length that the server gave, or 0; compression makes it too low. */
export type PartListener = (soFar: Bytes, stated: number) => void;

export interface ReadOptions {
  readonly onPart?: PartListener | undefined;
  /** A larger file is refused with TooLarge, before it has been read whole. */
  readonly maxBytes?: number;
  /** Passes by the browser's cache, which may hold the copy that failed. */
  readonly isRetry?: boolean;
  readonly signal?: AbortSignal;
}

/** Where a game's Tiled projects are. */
export interface TiledProjects {
  /** The option `tiledProject`. */
  readonly chosen: string | false | undefined;
  /** Those that a map may belong to; undefined where there is no way to look. */
  near(file: URL): Promise<readonly URL[] | undefined>;
}

/** What the runtime needs from the page or from Node. Its failures are plain errors that give only the reason. */
export interface Platform {
  /** The game's `assets`, ending in a slash. */
  readonly base: URL;
  readonly tiledProjects: TiledProjects;
  read(url: URL, options?: ReadOptions): Promise<Bytes>;
  /** The names of the files in a folder. Only one on disk can be listed. */
  list(folder: URL): Promise<string[] | undefined>;
  /** Keeps the stored pixel values, whatever colour profile the file has. */
  decodeImage(bytes: Bytes): Promise<Picture>;
  /** A canvas, an image or ImageData as it is at the time of the call. A promise if it is still loading, or has failed. */
  copyImage(image: Picture): Picture | Promise<Picture>;
  /** An image's RGBA pixels; none where there is no canvas, or the browser will not give them. */
  pixelsOf(image: Picture): Bytes | undefined;
  /** With no pixels it is transparent. */
  imageFrom(size: Picture, pixels: Bytes): Picture;
  /** A copy in which the pixels that are exactly 0xRRGGBB are transparent. */
  withoutColor(picture: Picture, rgb: number): Picture | Promise<Picture>;
  /** An image of `size`, with these runs of another's columns side by side, and of its rows one under another. */
  stitch(picture: Picture, size: Picture, columns: Iterable<Run>, rows: Iterable<Run>): Picture;
  /** In pixels; none where there is no canvas. */
  measureText(
    text: string,
    families: string,
    size: number,
    bold: boolean,
    italic: boolean,
  ): number | undefined;
  /** Lets canvases use a font, and gives the function that removes it. */
  addFont(family: string, bytes: Bytes): Promise<() => void>;
}

/** What the host knows of the person at the game, and keeps for them. */
export interface Player {
  /** The languages that they prefer, best first. */
  readonly locales: readonly string[];
  /** Their settings from earlier visits. */
  storedSettings(): Record<string, unknown>;
  /** Null removes it. */
  storeSetting(name: string, value: unknown): void;
  /** The letter on a key of their keyboard, where the browser tells. */
  printedOn(code: string): string | undefined;
  readonly fullscreen: () => { readonly isOn: boolean; set(on: boolean): void } | undefined;
}
