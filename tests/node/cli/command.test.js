import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { commandFile, orrery, reportsOn, spawnOrrery } from '../../support/command.js';
import { tileLayer, tmx } from '../../support/assets/maps.js';
import { plainPng, sceneWith } from '../../support/assets/scene-files.js';
import { scratchFolder } from '../../support/scratch.js';

const objects = (body) => `<objectgroup name="Things">${body}</objectgroup>`;
const [red, clear] = [
  [255, 0, 0, 255],
  [0, 0, 0, 0],
];

const gameFile = `export default {
  assets: new URL('.', import.meta.url),
  async setup(game) {
    console.log('starting');
    setInterval(() => {}, 1000).unref();
    game.defineComponent('Fuse', { fields: { hits: 1 } });
    await game.loadDefinitions('data/things.json');
    game.defineComponent('Late', {});
  },
};`;

/** Gives the full path of a file in a new folder that has a sheet of red tiles. */
function filesWith(t, files) {
  const folder = scratchFolder(t, { 'sheet.png': plainPng(64, 16), ...files });
  return (name = '') => join(folder, name);
}

function inGame(t, files) {
  const things = '{Mine: {components: [Fuse], properties: {hits: 2}}}';
  return filesWith(t, {
    'package.json': '{"type": "module"}',
    'game.js': gameFile,
    'data/things.json': things,
    ...files,
  });
}

async function rendered(path, file, ...options) {
  const { status, stderr } = await orrery('render', path(file), '-o', path('out/picture.png'), ...options);
  assert.equal(status, 0, stderr);
  const { width, height, data } = PNG.sync.read(readFileSync(path('out/picture.png')));
  return { size: [width, height], at: (x, y) => [...data.subarray((y * width + x) * 4).subarray(0, 4)] };
}

test('the command says what it does, and exits with 2 when it is misused', async () => {
  const { version } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8'));
  assert.equal((await orrery('--version')).stdout, version);
  assert.match((await orrery('--help')).stdout, /check FILE.*render FILE.*schemas/s);
  assert.match((await orrery('render', '--help')).stdout, /--skip-objects +Draws/);
  const misuses = [
    [[], /Usage/],
    [['chek'], /no command "chek"/],
    [['check'], /at least one file/],
    [['check', 'a', '--jsn'], /Unknown option '--jsn'/],
    [['render', 'a.tmx'], /with -o/],
    [['render', 'a.tmx', '-o', 'a.tmx'], /would replace/],
    ...['1,2,3', '0,0,0,5', '0,,5,5', '0,0,1.5,2'].map((text) => [
      ['render', 'a', '-o', 'b', `--region=${text}`],
      /X,Y,W,H in/,
    ]),
  ];
  for (const [args, message] of misuses) {
    const { status, stdout, stderr } = await orrery(...args);
    assert.deepEqual([status, stdout], [2, ''], args.join(' '));
    assert.match(stderr, message);
  }
});

test('check tells files apart by their contents, whatever they are called', async (t) => {
  const frame = { frame: { x: 0, y: 0, w: 16, h: 16 } };
  const files = {
    'a.dat': tmx(tileLayer('Ground', ['1.', '34']) + objects('<object id="1"/>')),
    'b.xml':
      '<!-- <map> --><tileset name="S" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>',
    'c.json': '{"name": "S", "tilewidth": 16, "tileheight": 16, "image": "sheet.png"}',
    'd.TX': '<template><tileset firstgid="1" source="b.xml"/><object gid="2"/></template>',
    'e.json': '{"type": "template", "object": {"name": "A"}}',
    'f.txt': JSON.stringify({ frames: { a: frame, b: frame }, meta: { image: 'sheet.png' } }),
    'g.json': '{Ball: {components: [Body]}, Heavy: {}}',
    'h.tmx': sceneWith('{}', '{}', '{}'),
  };
  const path = filesWith(t, files);
  const reports = await reportsOn(...Object.keys(files).map(path));
  const expected = [
    { kind: 'map', tiles: 3, objects: 1 },
    ...['tileset', 'tileset', 'template', 'template'].map((kind) => ({ kind })),
    { kind: 'atlas', frames: 2 },
    { kind: 'definitions', definitions: 2 },
    { kind: 'scene', entities: 3 },
  ];
  const fine = (name, index) => ({
    file: path(name),
    ok: true,
    errors: [],
    warnings: [],
    ...expected[index],
  });
  assert.deepEqual(reports, Object.keys(files).map(fine));
});

test('check goes on after a bad file, says where each fault is, and exits with 1', (t) => {
  const path = filesWith(t, {
    'bad.json': '{\n  A: {}\n  B: {}\n}',
    'sets/bad.tsx': '<tileset tilewidth="16" tileheight="16">\n<image source="no.png"/></tileset>',
    'good é.tmx': tmx(tileLayer('Ground', ['1'])),
  });
  const args = ['check', 'bad.json', 'sets/bad.tsx', 'missing.tmx', 'sheet.png', 'good é.tmx'];
  const { status, stdout, stderr } = spawnOrrery(path(), args);
  assert.deepEqual([status, stdout], [1, 'good é.tmx: ok (map, tiles: 1, objects: 0)\n']);
  assert.match(stderr, /^bad\.json:3:3: error: Expected a comma/);
  assert.match(stderr, /^sets.bad\.tsx:2:\d+: error: Could not load "sets\/no\.png"/m);
  assert.match(stderr, /^missing\.tmx: error: .*no such file/m);
  assert.match(stderr, /^sheet\.png:1:1: error: This is not a map/m);
  assert.doesNotMatch(stderr, /orrery2d check/);
});

test("outside a game, unknown components are noted but built-ins' values are still checked", async (t) => {
  const path = filesWith(t, {
    'things.json': '{Mine: {components: {Fuse: {hits: 2}, Sprit: {}}, properties: {"Fuse.x": 1}}}',
    'heirs.json': '{Big: {parent: Mine}}',
    'wrong.json': '{Mine: {components: {Fuse: {}, Body: {type: heavy}}}}',
    'level.json': sceneWith('{"definition": "Boss", "components": {"Fuse": {"hits": 1}}}'),
  });
  const [things, heirs, level] = await reportsOn(...['things.json', 'heirs.json', 'level.json'].map(path));
  assert.deepEqual([things.ok, heirs.ok, level.ok], [true, true, true]);
  assert.match(things.warnings[0].message, /component "Fuse" was not checked/);
  assert.match(things.warnings[1].message, /Did you mean "Sprite"/);
  assert.match(level.warnings.at(-1).message, /definition "Boss" was not checked/);
  assert.equal((await reportsOn(path('heirs.json')))[0].errors[0].code, 'UNKNOWN_DEFINITION');
  assert.match((await reportsOn(path('wrong.json')))[0].errors[0].message, /Body\.type must be one of/);
});

test("in a game's folder, check knows its components and warns of properties that none declares", (t) => {
  const property = (name, value) => `<properties>\n<property name="${name}" value="${value}"/></properties>`;
  const path = inGame(t, {
    'data/more.json':
      '{Big: {parent: Mine,\nproperties: {hit: 3, gravityScale: 2}}, Last: {components: [Late]}}',
    'data/wrong.json': '{Dud: {components: [Fuze]}}',
    'typo.tmx': tmx(objects(`<object id="1" type="Mine">${property('hitz', 1)}</object>`)),
    'wrong.tmx': tmx(objects(`<object id="1" type="Mine">${property('hits', 'many')}</object>`)),
  });
  const files = ['things.json', 'more.json', 'wrong.json', '../typo.tmx', '../wrong.tmx'];
  const { status, stdout, stderr } = spawnOrrery(path('data'), ['check', ...files, '--json']);
  assert.deepEqual([status, stderr], [1, 'starting\n']);
  const reports = JSON.parse(stdout);
  const briefly = ({ errors, warnings }) =>
    [...errors, ...warnings].map((each) => `${each.file}:${each.line} ${each.code}`);
  assert.deepEqual(reports.map(briefly), [
    [],
    ['more.json:2 UNDECLARED_PROPERTY', 'more.json:2 UNDECLARED_PROPERTY'],
    ['wrong.json:1 UNKNOWN_COMPONENT'],
    ['../typo.tmx:4 UNDECLARED_PROPERTY'],
    ['../wrong.tmx:4 INVALID_VALUE'],
  ]);
  assert.deepEqual(
    reports.map(({ ok }) => ok),
    [true, true, false, true, false],
  );
  assert.match(reports[1].warnings[0].message, /"hit" of "Big"\. Did you mean "hits"/);
  assert.match(reports[1].warnings[1].message, /"Body\.gravityScale"/);
});

test('a game whose setup fails still has its files checked, with a warning', async (t) => {
  const path = inGame(t, { 'game.js': 'export default { setup() { document.title = 1; } };' });
  const [{ ok, warnings }] = await reportsOn(path('data/things.json'));
  assert.deepEqual([ok, ...warnings.map(({ code }) => code)], [true, 'SETUP_FAILED', 'UNKNOWN_COMPONENT']);
});

test('render draws the whole map, or any region, with or without its objects', async (t) => {
  const body =
    tileLayer('Ground', ['1.', '..'], 'parallaxx="0.5"') +
    objects('<object id="1" gid="1" x="16" y="32" width="16" height="16"/>');
  const path = filesWith(t, {
    'a.tmx': tmx(body, { width: 2, height: 2, attributes: 'backgroundcolor="#00ff00"' }),
  });
  const whole = await rendered(path, 'a.tmx');
  assert.deepEqual(
    [whole.size, whole.at(0, 0), whole.at(16, 0), whole.at(31, 31)],
    [[32, 32], red, clear, red],
  );
  assert.deepEqual((await rendered(path, 'a.tmx', '--skip-objects')).at(31, 31), clear);
  const part = await rendered(path, 'a.tmx', '--region', '-5,-3,7,5');
  assert.deepEqual([part.size, part.at(4, 3), part.at(5, 2), part.at(5, 3)], [[7, 5], clear, clear, red]);
  // Wider than the renderer is asked to draw at once, with the tile across the join.
  const wide = await rendered(path, 'a.tmx', '--region=-4090,0,5000,2');
  assert.deepEqual(
    [4089, 4090, 4095, 4096, 4105, 4106].map((x) => wide.at(x, 1)),
    [clear, red, red, red, red, clear],
  );
});

test("render draws what a scene's camera shows, with the game's definitions", async (t) => {
  const scene = {
    format: 'orrery-scene',
    version: 1,
    cameras: [{ position: [100, 0], size: [160, 40], zoom: 2 }],
    layers: [{ entities: [{ definition: 'Plank', components: { Transform: { position: [100, 0] } } }] }],
  };
  const path = inGame(t, {
    'game.js': "export default { setup: (game) => game.loadDefinitions('data/things.json') };",
    'data/things.json': '{Plank: {components: {Sprite: {image: "../sheet.png"}}}}',
    'levels/a.json': JSON.stringify(scene),
  });
  const { size, at } = await rendered(path, 'levels/a.json');
  assert.deepEqual([size, at(7, 2), at(8, 2), at(71, 17), at(72, 17)], [[80, 20], clear, red, red, clear]);
});

test('render writes nothing for a file that it cannot draw', async (t) => {
  const path = filesWith(t, { 'a.tmx': tmx(tileLayer('Ground', ['9'])), 'b.json': '{A: {}}' });
  const cases = [
    [['a.tmx'], /a\.tmx:3:\d+: error: .*9/],
    [['b.json'], /Only a map or a scene/],
    [['a.tmx', '--region=0,0,40000,1'], /at most 32767 pixels a side/],
  ];
  for (const [[file, ...options], message] of cases) {
    const { status, stderr } = await orrery('render', path(file), '-o', path('out.png'), ...options);
    assert.deepEqual([status, existsSync(path('out.png'))], [1, false]);
    assert.match(stderr, message);
  }
});

test('run through a link and without the optional canvas, check works and render says what to install', (t) => {
  const path = filesWith(t, { 'a.tmx': tmx(''), 'package.json': '{"type": "module"}' });
  for (const name of ['cli.js', 'orrery-editor.wasm'])
    cpSync(join(dirname(commandFile), name), path(`dist/${name}`));
  symlinkSync(path('dist/cli.js'), path('orrery2d'));
  assert.match(spawnOrrery(path(), ['check', 'a.tmx'], path('orrery2d')).stdout, /^a\.tmx: ok/);
  const { status, stderr } = spawnOrrery(path(), ['render', 'a.tmx', '-o', 'a.png'], path('orrery2d'));
  assert.deepEqual(
    [status, stderr],
    [1, 'Drawing in Node needs a canvas: run npm install @napi-rs/canvas.\n'],
  );
});

test('check finds a scene in UTF-16 among the files of a folder', async (t) => {
  const folder = scratchFolder(t, { 'wide.json': Buffer.from(`\uFEFF${sceneWith('{}')}`, 'utf16le') });
  const reports = await reportsOn(folder);
  assert.deepEqual(
    reports.map(({ kind, ok }) => [kind, ok]),
    [['scene', true]],
  );
});

test('check names the marks of a merge, and a tile layer that a map lacks', async (t) => {
  const folder = scratchFolder(t, {
    'sheet.png': plainPng(64, 64),
    'room.tmx': tmx(tileLayer('Floor', ['1'])),
    'lost.json': sceneWith(
      '{ "name": "Tiles", "components": { "TileMap": { "map": "room.tmx", "layer": "Flor" } } }',
    ),
    'merged.json': '<<<<<<< HEAD\n{}\n=======\n[]\n>>>>>>> theirs\n',
  });
  const [lost, merged] = await reportsOn(join(folder, 'lost.json'), join(folder, 'merged.json'));
  assert.equal(lost.ok, true);
  assert.match(lost.warnings[0].message, /"Tiles" shows no tiles: .* named "Flor"\. Did you mean "Floor"/);
  assert.deepEqual([merged.errors[0].line, /conflict marks/.test(merged.errors[0].message)], [1, true]);
});
