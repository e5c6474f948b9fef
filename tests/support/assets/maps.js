import { PNG } from 'pngjs';
import { open } from '../games.js';
import { scratchFolder } from '../scratch.js';

const sheet = PNG.sync.write(new PNG({ width: 64, height: 16 }));

/** A map with cells of 16 pixels and a sheet of four tiles. `body` starts on line 3. */
export function tmx(body, { width = 8, height = 8, tiles = '', attributes = '' } = {}) {
  return `<map width="${width}" height="${height}" tilewidth="16" tileheight="16" ${attributes}>
<tileset firstgid="1" name="Sheet" tilewidth="16" tileheight="16"><image source="sheet.png"/>${tiles}</tileset>
${body}
</map>`;
}

/** A tile layer from rows of digits, with a dot for an empty cell. */
export function tileLayer(name, rows, attributes = '') {
  const gids = rows.map((row) => [...row.replaceAll('.', '0')].join()).join(',\n');
  const size = `width="${rows[0].length}" height="${rows.length}"`;
  return `<layer name="${name}" ${size} ${attributes}><data encoding="csv">${gids}</data></layer>`;
}

/** A headless game whose assets are `files` and the sheet. */
export const gameWith = (t, files) => open(t, { assets: scratchFolder(t, { ...files, 'sheet.png': sheet }) });
