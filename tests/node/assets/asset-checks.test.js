import assert from 'node:assert/strict';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as zlib from 'node:zlib';
import { createCanvas } from '@napi-rs/canvas';
import { gameWith, png, serveFiles } from '../../support/assets/sheets.js';

const latin = (text) => Buffer.from(text, 'latin1');
const wave = latin(`RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0${'\x01'.repeat(16)}data\x08\0\0\0${'\x80'.repeat(8)}`);
const ogg = latin(`OggS${'\0'.repeat(22)}\x02\x03\x04abcdefg`);
/** The header of a font with one table of four bytes. */
const font = latin('\0\x01\0\0\0\x01\0\0\0\0\0\0head\0\0\0\0\0\0\0\x1c\0\0\0\x04abcd');

test('a file over the limit is refused without being read', async (t) => {
  let sent = 0;
  const chunk = Buffer.alloc(2 ** 20);
  const { url } = await serveFiles(t, {
    // It never sends its body, so only a refusal ends the load.
    'stated.png': (_, response) => response.writeHead(200, { 'content-length': 2 ** 30 }).flushHeaders(),
    'endless.png'(_, response) {
      const pour = () => response.write(chunk, (error) => error || (sent++, pour()));
      pour();
    },
  });
  const { assets, folder } = await gameWith(t, { 'huge.json': '' });
  // Sparse, and more than Node could read.
  truncateSync(join(folder, 'huge.json'), 2 ** 33);
  for (const path of ['huge.json', `${url}stated.png`, `${url}endless.png`]) {
    await assert.rejects(assets.load(path), {
      code: 'LIMIT_EXCEEDED',
      file: path,
      message: /at most 256 MiB/,
    });
  }
  assert.ok(sent < 350, `${sent} MiB were sent`);
});

test('images, sounds and fonts that are cut off anywhere are errors', async (t) => {
  const canvas = createCanvas(20, 10);
  canvas.getContext('2d').fillRect(3, 3, 9, 5);
  const files = {
    'a.png': png(20, 10),
    'a.jpg': canvas.toBuffer('image/jpeg'),
    'a.webp': canvas.toBuffer('image/webp'),
    'a.wav': wave,
    'a.ogg': ogg,
    'My Font.ttf': font,
  };
  const { assets } = await gameWith(t);
  for (const [name, bytes] of Object.entries(files)) {
    for (let length = 0; length < bytes.length; length++) {
      assets.supply(name, bytes.subarray(0, length));
      await assert.rejects(
        assets.load(name),
        { code: 'LOAD_FAILED', file: name },
        `${name} of ${length} bytes`,
      );
    }
    assets.supply(name, bytes);
  }
  const size = { width: 20, height: 10 };
  assert.deepEqual(await assets.load(Object.keys(files)), [
    size,
    size,
    size,
    { format: 'wav', bytes: new Uint8Array(wave) },
    { format: 'ogg', bytes: new Uint8Array(ogg) },
    { family: 'My Font' },
  ]);
});

test('a PNG with a changed byte is an error', { skip: !zlib.crc32 }, async (t) => {
  const bytes = png(20, 10);
  bytes[45] ^= 1;
  const { assets } = await gameWith(t, { 'a.png': bytes });
  await assert.rejects(assets.load('a.png'), /checksum of its IDAT chunk/);
});

test('an image too large to decode is refused by its header', async (t) => {
  const bytes = png(1, 1);
  bytes.writeUInt32BE(100_000, 16);
  const { assets } = await gameWith(t, { 'a.png': bytes });
  await assert.rejects(assets.load('a.png'), { code: 'LIMIT_EXCEEDED', message: /100000×1/ });
});

test('a file of the wrong kind says what was expected', async (t) => {
  const { assets } = await gameWith(t, {
    'a.png': 'words',
    'a.mp3': 'words',
    'a.woff2': 'words',
    'b.png/c': '',
    'photoshop.png': Buffer.from('8BPS\0\x01\0\0\0\0\0\0\0\x03\0\0\0\x10\0\0\0\x10\0\x08\0\x03'),
    'portable.png': 'P1\n1 1\n0\n',
  });
  for (const name of ['a.png', 'photoshop.png', 'portable.png'])
    await assert.rejects(assets.load(name), /as an image: it is not PNG/);
  await assert.rejects(assets.load('a.mp3'), /as a sound: it is not WAV/);
  await assert.rejects(assets.load('a.woff2'), /as a font: it is not TrueType/);
  await assert.rejects(assets.load('b.png'), /it is a folder/);
});

test('an image that not every browser shows is refused headless too', async (t) => {
  const { assets } = await gameWith(t, { 'a.png': latin('P6\n2 1\n255\nabcdef') });
  await assert.rejects(assets.load('a.png'), { code: 'LOAD_FAILED', message: /it is not PNG, JPEG/ });
});
