// What TypeScript can work out about an asset from its path. Nothing here exists at run time.

import type { MapInfo, TilesetInfo } from '../../modules/maps/maps.js';
import type { AudioSprite } from '../../modules/sound/audio-sprites.js';
import type { Sound } from '../../modules/sound/sound-files.js';
import type { BitmapFont } from '../../modules/text/bitmap-fonts.js';
import type { Atlas } from '../assets/atlases.js';
import type { Font } from '../assets/fonts.js';
import type { BuiltInExtensions } from '../built-in-types.js';
import type { Picture } from '../platform.js';

/** What your own types of file load as, by extension, such as `dialogue` or `'level.json'`. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- authors fill it in
export interface AssetExtensions {}

/** What each built-in type loads as. */
export interface AssetValues {
  image: Picture;
  atlas: Atlas;
  font: Font;
  bitmapFont: BitmapFont;
  sound: Sound;
  audioSprite: AudioSprite;
  text: string;
  bytes: Uint8Array<ArrayBuffer>;
}

type ValueByType = AssetValues & { map: MapInfo; tileset: TilesetInfo };

/** The contents of JSON and XML decide what they load as. */
type BuiltIn<Extension> =
  Extension extends Exclude<keyof BuiltInExtensions, 'json' | 'xml'>
    ? ValueByType[BuiltInExtensions[Extension] & keyof ValueByType]
    : unknown;

/** Tries the longest extension first, as the engine does. */
type ByExtension<Extension> = Extension extends keyof AssetExtensions
  ? AssetExtensions[Extension]
  : Extension extends `${string}.${infer Shorter}`
    ? ByExtension<Shorter>
    : BuiltIn<Extension>;

/** What a path loads as, if its extension settles that. */
export type AssetAt<Path> = Path extends `${string}.${infer Extension}`
  ? ByExtension<Lowercase<Extension>>
  : unknown;
