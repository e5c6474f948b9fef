import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { wave } from '../../support/assets/waves.js';
import { seeded } from '../../support/history/random-play.js';
import { inCheckout } from '../../support/package.js';
import { importScript } from '../../support/scripts.js';

const { cutsOf, layouts } = await importScript('../web/host/sound/streaming/cutting.ts');

const fixture = (name) => readFileSync(inCheckout(`tests/fixtures/music/${name}`));
/** Each is 31 seconds long. */
const files = [
  ['wav', wave([0.5], 31)],
  ['ogg', fixture('glide.ogg')],
  ['ogg', fixture('glide.opus')],
  ['mp3', fixture('glide.mp3')],
  ['mp4', fixture('glide.m4a')],
];

function timesOf(format, file, isWhole = true) {
  const layout = layouts[format](new Uint8Array(file));
  const cuts = layout ? cutsOf(layout, isWhole) : [];
  return cuts.map((cut) => [cut.from, cut.to, cut.file().length]);
}

test("a file's cuts cover its sound without the encoder's padding, and stay the same as more of it comes", () => {
  const random = seeded(5);
  for (const [format, file] of files) {
    const all = timesOf(format, file);
    assert.deepEqual([all[0][0], all.at(-1)[1], all.length >= 5], [0, 31, true], format);
    for (let round = 0; round < 30; round++) {
      const some = timesOf(format, file.subarray(0, Math.floor(random() * file.length)), false);
      assert.deepEqual(some, all.slice(0, some.length), format);
    }
  }
});

test("an MP3's tags are passed over, even where they look like a frame", () => {
  const lookalike = fixture('glide.mp3').subarray(-720);
  const tag = Buffer.concat([Buffer.from('ID3\x03\0\0\0\0\x05\x50'), lookalike]);
  const tagged = Buffer.concat([
    tag,
    fixture('glide.mp3'),
    Buffer.from('TAG\xff\xe3\x18\xc4'.padEnd(128), 'latin1'),
  ]);
  assert.deepEqual(timesOf('mp3', tagged), timesOf('mp3', fixture('glide.mp3')));
});

test("an M4A takes its padding from Apple's tag", () => {
  const file = Buffer.from(fixture('glide.m4a'));
  const text = 'iTunSMPB\0\0\0\x84data\0\0\0\x01\0\0\0\0 00000000 00000840 000001C0 000000000003A980';
  const tagged = Buffer.concat([file, Buffer.from(text, 'latin1')]);
  // These two boxes end the file, so the tag becomes part of them.
  for (const at of ['moov', 'udta'].map((name) => file.lastIndexOf(name) - 4))
    tagged.writeUInt32BE(file.readUInt32BE(at) + text.length, at);
  assert.equal(timesOf('mp4', tagged).at(-1)[1], 30);
});

test('a damaged file gives cuts that follow one another, or none', () => {
  const random = seeded(6);
  for (const [format, file] of files) {
    for (let round = 0; round < 60; round++) {
      const damaged = Buffer.from(file);
      // The headers are at the start, or in MP4 at the end.
      const place = () => (format === 'mp4' ? file.length - 1 - random() * 2000 : random() ** 4 * 4000);
      for (let count = 0; count < 6; count++) damaged[Math.floor(place())] = random() * 256;
      const times = timesOf(format, damaged);
      assert.ok(
        times.every(([from], index) => from === (times[index - 1]?.[1] ?? 0)),
        format,
      );
    }
  }
});
