// The fields that handles read, as the core stores them. An automatic size is 0 here, unlike in a game's own API.

import type { Pair } from './space.js';

export interface SpriteFields {
  readonly image: string;
  readonly frame: number;
  readonly columns: number;
  readonly rows: number;
  readonly size: Pair;
  readonly origin: Pair;
  readonly flipX: boolean;
  readonly flipY: boolean;
}

export interface ShapeFields {
  readonly kind: string;
  readonly size: Pair;
  readonly radius: number;
  readonly points: readonly Pair[];
}

export interface ColliderFields {
  readonly shape: string;
  readonly size: Pair;
  readonly radius: number;
  readonly points: readonly Pair[];
  readonly offset: Pair;
}

export interface BoxFields {
  readonly width: unknown;
  readonly height: unknown;
  readonly anchor: string;
  readonly direction: string;
  readonly grow: number;
}

export interface StoredFields {
  Sprite: SpriteFields;
  Shape: ShapeFields;
  Collider: ColliderFields;
  Box: BoxFields;
  Transform: { readonly position: Pair; readonly rotation: number; readonly scale: Pair };
}
