import { createServer } from 'node:http';
import { PNG } from 'pngjs';
import { open } from '../games.js';
import { contentsOf, scratchFolder } from '../scratch.js';

/** A PNG of one colour, by default white. */
export function png(width, height, rgba = [255, 255, 255, 255]) {
  const image = new PNG({ width, height });
  image.data.fill(Buffer.from(rgba));
  return PNG.sync.write(image);
}

export const rect = (x, y, w, h) => ({ x, y, w, h });

/** As Aseprite exports a row of 8×8 frames, one for each duration in milliseconds. */
export function aseprite(durations, meta = {}) {
  const frames = durations.map((duration, index) => ({
    filename: `hero ${index}.aseprite`,
    frame: rect(8 * index, 0, 8, 8),
    rotated: false,
    trimmed: false,
    spriteSourceSize: rect(0, 0, 8, 8),
    sourceSize: { w: 8, h: 8 },
    duration,
  }));
  return { frames, meta: { app: 'https://www.aseprite.org/', image: 'hero.png', scale: '1', ...meta } };
}

/** A headless game on a folder of `files`. `errors` collects what it reports. */
export async function gameWith(t, files = {}, options = {}) {
  const folder = scratchFolder(t, files);
  const errors = [];
  const game = await open(t, { assets: folder, onError: (error) => errors.push(error), ...options });
  return { game, assets: game.assets, scene: game.createScene('test'), folder, errors };
}

/** Serves `files` to any origin. A value may also be a request handler. `asked` lists the paths asked for. */
export async function serveFiles(t, files) {
  const asked = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.split('?')[0].slice(1));
    asked.push(path);
    response.setHeader('access-control-allow-origin', '*');
    const value = files[path];
    if (typeof value === 'function') value(request, response);
    else if (value === undefined) response.writeHead(404).end();
    else response.end(contentsOf(value));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, asked };
}
