import { runReader } from '../../runtime/assets/reading.js';
import type { ResourceType } from '../../runtime/assets/request.js';

/** What `assets.load` gives for a bitmap font. */
export interface BitmapFont {
  /** The `BitmapText.size` at which it is drawn pixel for pixel. */
  readonly size: number;
  readonly lineHeight: number;
  /** All that it has a glyph for. */
  readonly characters: string;
}

const signs = [/^\s*[{/].*"(glyphSize|xadvance)"\s*:/s, /<font[\s>].*<common\s/s, /^common\s+lineHeight=/m];

export const bitmapFontType: ResourceType = {
  isInCore: true,
  extensions: ['fnt'],
  recognizes: (text) => /glyphSize|xadvance/.test(text) && signs.some((sign) => sign.test(text)),
  load: (request) =>
    runReader(request, 'bitmap font', undefined, (result): BitmapFont => {
      const { codes, ...sizes } = result as Omit<BitmapFont, 'characters'> & { codes: number[] };
      const characters = [...new Set(codes)].map((code) => String.fromCodePoint(code)).join('');
      return request.arrive(Object.freeze({ ...sizes, characters }));
    }),
  release(_font, { path, runtime: { core } }) {
    core.removeAsset(core.assetId(path));
  },
};
