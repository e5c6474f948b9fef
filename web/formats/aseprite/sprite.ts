// An Aseprite file as it is stored. The names are those of its specification.

import type { Cursor } from './cursor.js';

/** Under the keys that Aseprite's own export has. */
export interface UserData {
  data?: string;
  properties?: object;
}

export interface Layer {
  readonly name: string;
  readonly kind: 'image' | 'group' | 'tilemap';
  readonly parent: Layer | undefined;
  readonly depth: number;
  /** Visible, in visible groups, and not a reference to draw from. */
  readonly isShown: boolean;
  readonly isBackground: boolean;
  readonly blendMode: number;
  /** From 0 to 1, here and in a cel. */
  readonly opacity: number;
  readonly tileset: number;
  readonly userData: UserData;
}

/** Pixels in the sprite's colour mode, or tiles. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly bytes: Uint8Array;
  readonly isCompressed: boolean;
  /** For errors. */
  readonly source: Cursor;
}

export interface TileBits {
  readonly size: number;
  readonly id: number;
  readonly flipX: number;
  readonly flipY: number;
  readonly flipDiagonal: number;
}

export interface Cel {
  readonly x: number;
  readonly y: number;
  readonly opacity: number;
  readonly zIndex: number;
  /** Linked cels share it. */
  readonly image: Image;
  readonly tileBits?: TileBits;
  readonly userData: UserData;
}

export interface Frame {
  /** In milliseconds. */
  readonly duration: number;
  /** By the layer's index. */
  readonly cels: Map<number, Cel>;
  /** RGBA for each of 256 indices. Frames share it until one changes it. */
  palette: Uint8Array;
}

export interface Tileset {
  readonly count: number;
  readonly width: number;
  readonly height: number;
  /** The tiles one under another; none if they are in another file. */
  readonly image: Image | undefined;
  readonly isZeroEmpty: boolean;
}

export interface Tag {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly direction: string;
  readonly repeat: number;
  readonly userData: UserData;
}

export interface Slice {
  readonly name: string;
  /** As in Aseprite's export. */
  readonly keys: readonly object[];
  readonly userData: UserData;
}

export interface Sprite {
  readonly width: number;
  readonly height: number;
  /** 4 for RGBA, 2 for grey with alpha, and 1 for indexed. */
  readonly bytesPerPixel: number;
  readonly transparentIndex: number;
  /** A group's layers are put together first, and then blended as one. */
  readonly composesGroups: boolean;
  readonly frames: Frame[];
  readonly layers: Layer[];
  readonly tilesets: Map<number, Tileset>;
  readonly tags: Tag[];
  readonly slices: Slice[];
  readonly userData: UserData;
}
