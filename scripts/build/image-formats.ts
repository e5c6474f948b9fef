import { readFile } from 'node:fs/promises';
import type { Plugin } from 'esbuild';

/** image-meta measures these too. Not every browser shows them, so a headless game must refuse them as well. */
const unwanted = [
  'cur',
  'dds',
  'heic',
  'icns',
  'ico',
  'j2c',
  'jp2',
  'jxl',
  'ktx',
  'pnm',
  'psd',
  'tga',
  'tiff',
];

/** Takes their rows out of its table of formats, which also leaves their code out of the download. */
export const onlyWebImageFormats: Plugin = {
  name: 'only web image formats',
  setup(bundler) {
    bundler.onLoad({ filter: /image-meta.dist.index\.mjs$/ }, async ({ path }) => {
      let contents = await readFile(path, 'utf8');
      for (const format of unwanted) {
        const row = `\t${format}: ${format.toUpperCase()},\n`;
        if (!contents.includes(row)) throw new Error(`image-meta no longer lists "${format}" as expected.`);
        contents = contents.replace(row, '');
      }
      return { contents };
    });
  },
};
