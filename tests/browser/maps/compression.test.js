import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { openPage } from '../../support/browser.js';
import { scratchFolder } from '../../support/scratch.js';

const map = (compression, data) =>
  `<map width="1" height="1" tilewidth="8" tileheight="8"><layer><data encoding="base64" compression="${compression}">${data.toString('base64')}</data></layer></map>`;

test('the Zstandard decoder is fetched only once a map needs it', async (t) => {
  const emptyCell = [0, 0, 0, 0];
  const maps = scratchFolder(t, {
    'gzip.tmx': map('gzip', gzipSync(Buffer.from(emptyCell))),
    'zstd.tmx': map('zstd', Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 4, 0x21, 0, 0, ...emptyCell])),
  });
  const page = await openPage(t, { mounts: { '/maps': maps } });
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  const decodersAfter = async (file) => {
    await page.evaluate(async (file) => {
      const game = await (await import('orrery2d')).createGame({ assets: '/maps/' });
      await game.loadScene(file);
    }, file);
    return fetched.filter((url) => url.endsWith('/orrery-zstd.js')).length;
  };
  assert.equal(await decodersAfter('gzip.tmx'), 0);
  assert.equal(await decodersAfter('zstd.tmx'), 1);
});
