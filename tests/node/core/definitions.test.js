import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import { engineError, namesOf, newGame } from '../../support/games.js';
import { scratchFolder } from '../../support/scratch.js';

async function withFuses(t, options) {
  const made = await newGame(t, options);
  const fields = { delay: { type: 'duration', default: 1 }, hits: 1, armed: true, label: 'x', opacity: 1 };
  made.game.defineComponent('Fuse', { fields });
  made.game.defineComponent('Armour', { fields: { hits: 1 } });
  return made;
}

test('comments, trailing commas, unquoted keys and bare names are accepted', async (t) => {
  const { game, scene } = await withFuses(t);
  game.define(`\uFEFF{
    // A "comment": with { braces, and words
    Spin: { properties: { "Motion.angularVelocity": "90deg" } }, /* and: another */
    Mine: { components: [Motion, "Fuse",], family: [Spin], properties: { delay: "3sec", hits: 5e0, armed: false } },
    Touchy: { parent: Mine, properties: { hits: 1, label: "a: b // c" } },
  }`);
  const mine = scene.spawn('Touchy');
  assert.deepEqual(mine.get('Fuse').toJSON(), {
    delay: 3,
    hits: 1,
    armed: false,
    label: 'a: b // c',
    opacity: 1,
  });
  assert.equal(mine.get('Motion').angularVelocity, Math.PI / 2);
  assert.deepEqual([mine.name, mine.definition], ['Touchy', 'Touchy']);
});

test('each step of the ladder beats those below it', async (t) => {
  const { game, scene } = await withFuses(t);
  const hits = (value) => ({ properties: { hits: value } });
  game.define({
    Bare: { components: ['Fuse'] },
    Base: { components: ['Fuse'], properties: { 'Fuse.hits': 2 } },
    Three: hits(3),
    Four: hits(4),
    Child: { parent: 'Base' },
    OneFamily: { parent: 'Base', family: ['Three'] },
    TwoFamilies: { parent: 'Base', family: ['Three', 'Four'] },
    Own: { parent: 'Base', family: ['Three', 'Four'], ...hits(5) },
    Listed: { components: { Fuse: { hits: 6 } }, family: ['Four'] },
    BareOverListed: { components: { Fuse: { hits: 6 } }, ...hits(7) },
    Qualified: { components: ['Fuse'], properties: { 'Fuse.hits': 8, hits: 7 } },
  });
  const names = ['Bare', 'Child', 'OneFamily', 'TwoFamilies', 'Own', 'Listed', 'BareOverListed', 'Qualified'];
  const values = names.map((name) => scene.spawn(name).get('Fuse').hits);
  assert.deepEqual(values, [1, 2, 3, 4, 5, 6, 7, 8]);
  assert.equal(scene.spawn('Qualified', hits(9)).get('Fuse').hits, 9);
  assert.equal(scene.spawn('Qualified').get('Fuse').hits, 8);
});

test('a family brings what it inherits, and skips components that the entity lacks', async (t) => {
  const { game, scene } = await withFuses(t);
  game.define({
    Root: { properties: { hits: 2, label: 'root', 'Motion.velocity': [1, 1] } },
    Branch: { parent: 'Root', properties: { hits: 3 } },
    Thing: { components: ['Fuse'], family: ['Branch'] },
  });
  const thing = scene.spawn('Thing');
  assert.deepEqual(
    [thing.get('Fuse').hits, thing.get('Fuse').label, thing.has('Motion')],
    [3, 'root', false],
  );
});

test('0, false and "" are values, and a value replaces the one below it whole', async (t) => {
  const { game, scene } = await withFuses(t);
  game.define({
    Base: { components: ['Fuse'], properties: { hits: 5, label: 'y', loot: { gold: 1, gems: 2 } } },
    Empty: { parent: 'Base', properties: { hits: 0, armed: false, label: '', loot: { gold: 9 } } },
  });
  const entity = scene.spawn('Empty');
  const { hits, armed, label } = entity.get('Fuse');
  assert.deepEqual([hits, armed, label, entity.properties.loot], [0, false, '', { gold: 9 }]);
  assert.throws(() => (entity.properties.hits = 1), TypeError);
  assert.throws(() => (entity.properties.loot.gold = 1), TypeError);
});

test("a bare property sets each of the author's components, and no built-in", async (t) => {
  const { game, scene } = await withFuses(t);
  game.define({
    Tank: { components: ['Fuse', 'Armour', 'Shape'], properties: { hits: 4, opacity: 0.5, note: 'hi' } },
  });
  const tank = scene.spawn('Tank', { properties: { note: 'mine' } });
  assert.deepEqual([tank.get('Fuse').hits, tank.get('Armour').hits], [4, 4]);
  assert.deepEqual([tank.get('Fuse').opacity, tank.get('Shape').opacity], [0.5, 1]);
  assert.deepEqual(tank.properties, { hits: 4, opacity: 0.5, note: 'mine' });
});

test('order does not matter, in a file or across files', async (t) => {
  const assets = scratchFolder(t, {
    'a.json': '{ Grandchild: { parent: Child }, Child: { parent: Base, family: Tough } }',
    'b.json': '{ Base: { components: [Fuse] }, Tough: { properties: { hits: 9 } } }',
  });
  const { game, scene } = await withFuses(t, { assets });
  await game.loadDefinitions('a.json');
  assert.throws(() => scene.spawn('Child'), engineError('UNKNOWN_DEFINITION', /"Base"/, { file: 'a.json' }));
  await game.loadDefinitions('b.json');
  assert.equal(scene.spawn('Grandchild').get('Fuse').hits, 9);
});

test('a parent that never comes fails the set-up, with its place and the nearest name', async (t) => {
  const assets = scratchFolder(t, {
    'definitions.json': '{\r\n  Mine: {},\r\n  TouchyMine: { parent: "Mien" },\r\n}',
  });
  const message =
    /^definitions\.json:3:25: "TouchyMine" has the parent "Mien", which is not defined\. Did you mean "Mine"\?$/;
  await assert.rejects(
    createGame({ assets, setup: (game) => game.loadDefinitions('definitions.json') }),
    engineError('UNKNOWN_DEFINITION', message, { file: 'definitions.json', line: 3, column: 25 }),
  );
});

test('each kind of mistake has its own code and its place, and the whole file is then left out', async (t) => {
  const mistakes = [
    ['A: { parent: B }, B: { parent: A }', 'CYCLE', /"A" → "B" → "A"/, 32],
    ['A: { family: [A] }', 'CYCLE', /"A" → "A"/, 15],
    ['A: {}, A: {}', 'DUPLICATE_NAME', /defined twice/, 11],
    ['A: { properties: { a: 1, a: 2 } }', 'DUPLICATE_NAME', /"a" twice/, 29],
    ['A: { components: [Fuse, Fuse] }', 'DUPLICATE_COMPONENT', /Fuse twice/, 25],
    ['A: { components: [Fuze] }', 'UNKNOWN_COMPONENT', /Did you mean "Fuse"/, 19],
    ['A: { components: { Fuse: { hist: 1 } } }', 'UNKNOWN_FIELD', /Did you mean "hits"/, 34],
    ['A: { properties: { "Motion.speed": 1 } }', 'UNKNOWN_FIELD', /"speed"/, 36],
    ['A: { components: [Fuse], properties: { "Shape.radius": 1 } }', 'MISSING_COMPONENT', /no Shape/, 56],
    ['A: { components: [Fuse], properties: { delay: "soon" } }', 'INVALID_VALUE', /"A": Fuse\.delay/, 47],
    ['A: { parent: Good, removed: [Transform] }', 'INVALID_DEFINITION', /cannot remove its Transform/, 29],
    ['A: { family: [Good] }', 'INVALID_DEFINITION', /has components/, 15],
    ['A: { propertes: {} }', 'UNKNOWN_KEY', /Did you mean "properties"/, 17],
    ['É: {} B: {}', 'SYNTAX_ERROR', /comma missing/, 7],
    ['A: { properties: { hits: 1,5 } }', 'SYNTAX_ERROR', /decimals with a point/, 28],
    ["A: { parent: 'Good' }", 'SYNTAX_ERROR', /double quotes/, 14],
  ];
  const files = mistakes.map(([text], index) => [
    `${index}.json`,
    `{ Good: { components: [Fuse] },\n${text}\n}`,
  ]);
  const { game, scene } = await withFuses(t, { assets: scratchFolder(t, Object.fromEntries(files)) });
  for (const [index, [, code, message, column]] of mistakes.entries()) {
    const file = `${index}.json`;
    await assert.rejects(game.loadDefinitions(file), engineError(code, message, { file, line: 2, column }));
    assert.throws(() => scene.spawn('Good'), engineError('UNKNOWN_DEFINITION'));
  }
});

test('a file that is missing, or that names a missing image, defines nothing', async (t) => {
  const assets = scratchFolder(t, {
    'data/defs.json': '{\n A: { components: { Sprite: { image: "../art/a.png" } } } }',
  });
  const { game, scene } = await withFuses(t, { assets });
  await assert.rejects(game.loadDefinitions('none.json'), engineError('LOAD_FAILED', /none\.json/));
  const expected = engineError('LOAD_FAILED', /"art\/a\.png"/, { file: 'data/defs.json', line: 2 });
  await assert.rejects(game.loadDefinitions('data/defs.json'), expected);
  assert.throws(() => scene.spawn('A'), engineError('UNKNOWN_DEFINITION'));
});

test('UTF-16 and old Windows text read like UTF-8', async (t) => {
  const text = (name) => `{ ${name}: { components: [Fuse], properties: { label: "café" } } }`;
  const assets = scratchFolder(t, {
    'A.JSON': Buffer.from(`\uFEFF${text('A')}`, 'utf16le'),
    'B.JSON': Buffer.from(`\uFEFF${text('B')}`, 'utf16le').swap16(),
    'C.JSON': Buffer.from(text('C'), 'latin1'),
  });
  const { game, scene } = await withFuses(t, { assets });
  for (const name of 'ABC') {
    await game.loadDefinitions(`${name}.JSON`);
    assert.equal(scene.spawn(name).get('Fuse').label, 'café');
  }
});

test('UTF-16 with no byte-order mark is refused, with the cause', async (t) => {
  const bytes = () => Buffer.from('{ A: { properties: { label: "café" } } }', 'utf16le');
  const assets = scratchFolder(t, { 'little.json': bytes(), 'big.json': bytes().swap16() });
  const { game } = await withFuses(t, { assets });
  const cause = /UTF-16 with no byte-order mark\. Save it as UTF-8/;
  for (const file of ['little.json', 'big.json'])
    await assert.rejects(game.loadDefinitions(file), engineError('LOAD_FAILED', cause, { file }));
});

test('a static definition has one instance in each new scene, and is not inherited', async (t) => {
  const { game } = await withFuses(t);
  game.define({ Clock: { components: ['Fuse'], static: true }, Watch: { parent: 'Clock' } });
  for (const name of ['one', 'two'])
    assert.deepEqual(namesOf(game.createScene(name).query('Fuse')), ['Clock']);
});

test('inheritance may be 1,000 deep and no more, in whatever order it is written', async (t) => {
  for (const nameAt of [(level) => `D${10_000 + level}`, (level) => `D${20_000 - level}`]) {
    const { game, scene } = await withFuses(t);
    const chain = { [nameAt(1)]: { components: { Fuse: { hits: 7 } } } };
    for (let level = 2; level <= 1000; level++) chain[nameAt(level)] = { parent: nameAt(level - 1) };
    const last = { [nameAt(1001)]: { parent: nameAt(1000) } };
    const tooDeep = engineError(
      'LIMIT_EXCEEDED',
      new RegExp(`"${nameAt(1001)}" inherits through more than 1000`),
    );
    assert.throws(() => game.define({ ...chain, ...last }), tooDeep);
    game.define(chain);
    assert.throws(() => game.define(last), tooDeep);
    assert.equal(scene.spawn(nameAt(1000)).get('Fuse').hits, 7);
  }
});

test('the most deeply nested value of a definition can be saved and restored', async (t) => {
  const { game, scene } = await newGame(t);
  game.defineComponent('Note', { fields: { data: { type: 'json' } } });
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  const define = (depth) =>
    game.define(`{ Deep: { components: [Note], properties: { data: ${nested(depth)} } } }`);
  assert.throws(() => define(198), engineError('LIMIT_EXCEEDED', /more than 200 deep/));
  define(197);
  const note = scene.spawn('Deep').get('Note');
  await game.restore(game.save());
  assert.equal(JSON.stringify(note.data), nested(197));
  assert.match(scene.serialize(), /"Deep"/);
});
