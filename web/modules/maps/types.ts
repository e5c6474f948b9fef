/** The tile in a cell, from `tileInfo`. */
export interface TileInfo {
  /** Its number across all of the map's tilesets. */
  readonly gid: number;
  readonly tileset: string;
  /** Its number within its tileset. */
  readonly id: number;
  readonly class: string;
  readonly properties: Readonly<Record<string, unknown>>;
  /** These four are as in `TileFlips`. */
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly flipDiagonal: boolean;
  readonly turn120: boolean;
}
