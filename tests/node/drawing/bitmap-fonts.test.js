import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCanvas } from '@napi-rs/canvas';
import { createGame } from 'orrery2d';
import { PNG } from 'pngjs';
import { engineError } from '../../support/games.js';
import { scratchFolder } from '../../support/scratch.js';

const colors = { R: [255, 0, 0, 255], G: [0, 255, 0, 255], B: [0, 0, 255, 255], W: [255, 255, 255, 255] };

function png(...rows) {
  const data = Buffer.from([...rows.join('')].flatMap((letter) => colors[letter] ?? [0, 0, 0, 0]));
  return PNG.sync.write(Object.assign(new PNG({ width: rows[0].length, height: rows.length }), { data }));
}

const char = (id, x, width, more) => ({
  ...{ id, x, y: 0, width, height: 1, xoffset: 0, yoffset: 0, xadvance: width, page: 0 },
  ...more,
});
const font = {
  info: { face: 'Tiny Sans', size: -2 },
  common: { lineHeight: 2, base: 2, packed: 0 },
  pages: ['one.png', 'two.png'],
  chars: [
    char(0x1f600, 0, 1, { page: 1 }),
    char(66, 2, 1, { yoffset: 1 }),
    char(65, 0, 2, { xadvance: 3 }),
    char(32, 0, 0, { xadvance: 1 }),
    char(-1, 3, 1),
  ],
  kernings: [{ first: 65, second: 66, amount: -1 }],
};
const records = [
  ['info', font.info],
  ['common', font.common],
  ...font.pages.map((file, id) => ['page', { id, file }]),
  ...font.chars.map((each) => ['char', each]),
  ...font.kernings.map((each) => ['kerning', each]),
];
const pairs = (record, write) => Object.entries(record).map(([key, value]) => `${key}=${write(value)}`);
const asText = records.map(([tag, record]) => [tag, ...pairs(record, JSON.stringify)].join('  ')).join('\n');
const elements = (wanted) =>
  records
    .filter(([tag]) => tag === wanted)
    .map(([tag, record]) => `<${tag} ${pairs(record, (value) => `"${value}"`).join(' ')}/>\n`)
    .join('');
const held = (tag) => `<${tag}s>\n${elements(tag)}</${tag}s>\n`;
const asXml = `<font>\n${elements('info')}${elements('common')}${['page', 'char', 'kerning'].map(held).join('')}</font>`;
const grid = { image: 'grid.png', glyphSize: [2, 1], characters: 'abc', advances: { b: 1, ' ': 3 } };

const files = {
  'fonts/one.png': png('RRGW'),
  'fonts/two.png': png('B'),
  'fonts/grid.png': png('RRG_', 'BB__'),
  'fonts/text.fnt': asText,
  'fonts/windows.txt': `\ufeff${asText.replace('one.png', 'C:\\\\art\\\\one.png').replaceAll('\n', ' letter="""\r\n')}`,
  'fonts/xml.fnt': asXml,
  'fonts/plain.xml': asXml,
  'fonts/flat.json': JSON.stringify(font),
  'fonts/nested.json': JSON.stringify({ font: { ...font, chars: { count: 5, char: font.chars } } }),
  'fonts/grid.json': JSON.stringify({ ...grid, kerning: { ca: 1 } }),
  'fonts/lines.json': `// Two rows\n${JSON.stringify({ ...grid, characters: 'a\nc' })}`,
  'fonts/empty.xml': '',
  'fonts/rows.json': JSON.stringify({ ...grid, characters: ['a', 'c'] }),
};

/** `write(values, position)` draws one BitmapText, and gives the canvas as rows of letters. */
async function open(t, size, more = {}) {
  const canvas = createCanvas(1, 1);
  const game = await createGame({
    canvas,
    size,
    pixelArt: true,
    assets: scratchFolder(t, { ...files, ...more }),
  });
  t.after(() => game.destroy());
  const scene = game.createScene();
  const letters = new Map(Object.entries(colors).map(([letter, color]) => [String(color), letter]));
  const write = async (values, position = [0, 0]) => {
    const BitmapText = { font: 'fonts/text.fnt', align: 'left', baseline: 'top', ...values };
    const entity = scene.spawn({ components: { BitmapText } }, { position });
    await game.assets.ready();
    game.render();
    entity.destroy();
    const letter = (x, y) =>
      letters.get(String([...canvas.getContext('2d').getImageData(x, y, 1, 1).data])) ?? '.';
    return Array.from({ length: size[1] }, (_, y) =>
      Array.from({ length: size[0] }, (_, x) => letter(x, y)).join(''),
    );
  };
  return { game, scene, write };
}

test('every format of BMFont gives the same glyphs, offsets, kerning, pages and missing mark', async (t) => {
  const { game, write } = await open(t, [10, 2]);
  for (const name of ['text.fnt', 'windows.txt', 'xml.fnt', 'plain.xml', 'flat.json', 'nested.json']) {
    const rows = await write({ font: `fonts/${name}`, text: 'ABa😀 é' });
    assert.deepEqual(rows, ['RR.RR.B.W.', '..G.......'], name);
    assert.deepEqual(game.assets.get(`fonts/${name}`), { size: 2, lineHeight: 2, characters: ' AB😀' });
  }
});

test('a grid runs on from row to row, or has a text for each', async (t) => {
  const { write } = await open(t, [12, 1]);
  assert.deepEqual(await write({ font: 'fonts/grid.json', text: 'bca a' }), ['GBB.RR...RR.']);
  for (const font of ['fonts/rows.json', 'fonts/lines.json'])
    assert.deepEqual(await write({ font, text: 'ca' }), ['BBRR........']);
});

test('lines wrap at spaces, break a word that is too long, and are aligned', async (t) => {
  const { write } = await open(t, [8, 4]);
  const text = { font: 'fonts/grid.json', text: 'aa  b\r\ncccc', width: 6 };
  assert.deepEqual(await write(text), ['RRRR....', 'G.......', 'BBBBBB..', 'BB......']);
  const right = await write({ ...text, align: 'right', baseline: 'bottom' }, [8, 4]);
  assert.deepEqual(right, ['....RRRR', '.......G', '..BBBBBB', '......BB']);
  const centred = await write({ ...text, text: 'aa\nc', align: 'center', baseline: 'middle' }, [4, 2]);
  assert.deepEqual(centred, ['........', '..RRRR..', '...BB...', '........']);
});

test('size, spacing and colour apply, and text that only reaches into view is drawn', async (t) => {
  const { write } = await open(t, [8, 2]);
  const spaced = await write({ text: 'éé', size: 4, letterSpacing: 2, color: 'blue' });
  assert.deepEqual(spaced, ['BB..BB..', 'BB..BB..']);
  assert.equal((await write({ text: 'é'.repeat(2003) }, [-2000, 0]))[0], 'WWW.....');
});

test('glyphs share one run with sprites', async (t) => {
  const { game, scene, write } = await open(t, [8, 2]);
  scene.layers[0].batch = 'always';
  scene.spawn({ image: 'fonts/two.png', position: [7.5, 1.5] });
  assert.deepEqual(await write({ text: 'AA' }), ['RR.RR...', '.......B']);
  const { sprites, batches, drawCalls } = game.display.stats;
  assert.deepEqual({ sprites, batches, drawCalls }, { sprites: 3, batches: 1, drawCalls: 1 });
});

test('a font in the field for another kind is refused', async (t) => {
  const { scene, write } = await open(t, [1, 1]);
  await assert.rejects(write({ font: 'fonts/empty.xml' }), engineError('LOAD_FAILED', /bitmap font/));
  for (const components of [
    { Text: { font: 'a.fnt' } },
    { Text: { fontFile: 'a.fnt' } },
    { BitmapText: { font: 'a.TTF' } },
  ])
    assert.throws(() => scene.spawn({ components }), engineError('INVALID_VALUE', /cannot go in this field/));
});

test('a bad font is refused with its file and line', async (t) => {
  const faults = [
    [asText.replace('x=2', 'x=two'), 'INVALID_VALUE', /x must be a number, not "two"/, 6],
    [asText.replace('x=2', 'x=4'), 'INVALID_VALUE', /character 66 .* outside its image of 4×1/, 6],
    [asText.replace('page=1', 'page=2'), 'INVALID_VALUE', /page 2, which the font does not have/, 5],
    [asText.replace('  xadvance=3', ''), 'INVALID_VALUE', /has no "xadvance"/, 7],
    [asText.replace('packed=0', 'packed=1'), 'INVALID_VALUE', /colour channels/, 2],
    [asText.replace('one.png"', 'one.png'), 'SYNTAX_ERROR', /quote is not closed/, 3],
    [asText.replace('one.png', 'gone.png'), 'LOAD_FAILED', /gone\.png/, 3],
    [asText.slice(0, -8), 'SYNTAX_ERROR', /Expected key=value/, 10],
    [asXml.replace('lineHeight="2"', 'lineHeight="0"'), 'INVALID_VALUE', /lineHeight must be at least 1/, 3],
    ['BMF\x03\x01', 'UNSUPPORTED', /binary/, 1],
    ['', 'INVALID_VALUE', /has no "common"/, 1],
    [JSON.stringify({ ...grid, advanse: 1 }), 'UNKNOWN_KEY', /Did you mean "advance"/, 1],
    [JSON.stringify({ ...grid, characters: 'abcde' }, null, 1), 'INVALID_VALUE', /outside its image/, 7],
  ];
  const { game } = await open(
    t,
    [1, 1],
    Object.fromEntries(faults.map(([text], i) => [`fonts/${i}.fnt`, text])),
  );
  for (const [i, [, code, message, line]] of faults.entries()) {
    const file = `fonts/${i}.fnt`;
    await assert.rejects(game.assets.load(file), engineError(code, message, { file, line }));
  }
});
