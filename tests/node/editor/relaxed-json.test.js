import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from '../../../dist/orrery-dev.js';
import { importScript } from '../../support/scripts.js';

const [{ editRelaxedJson }, { runtimeIn }] = await Promise.all(
  ['document/relaxed-json', 'runtime-access'].map((name) => importScript(`../web/tooling/${name}.ts`)),
);

async function editorFor(t) {
  const game = await createGame();
  t.after(() => game.destroy());
  const parse = (text) => JSON.parse(runtimeIn(game).core.normalizeRelaxedJson(text, 'file.json'));
  return (text, change) => {
    const after = parse(text);
    change(after);
    const edited = editRelaxedJson(text, parse(text), after);
    assert.deepEqual(parse(edited), after, edited);
    return edited;
  };
}

const file = `// Things.
{
  /* Slow. */ Mine: { components: [Body, Fuse], properties: { delay: "3sec", hits: 5e0 } }, // Loud.

  // Round, "not" {square}.
  Ball: {
    components: {
      Collider: { shape: circle, radius: 10 }, // Small.
      Body: {} // Last.
    },
  },
}
`;

test('only the text of what changed is touched', async (t) => {
  const edit = await editorFor(t);
  for (const [change, from, to] of [
    [({ Mine }) => (Mine.properties.delay = 2), '"3sec"', '2'],
    [({ Mine }) => (Mine.properties['Body.mass'] = 2), '5e0', '5e0, "Body.mass": 2'],
    [({ Mine }) => delete Mine.properties.delay, 'delay: "3sec", ', ''],
    [({ Mine }) => delete Mine.properties.hits, ', hits: 5e0', ''],
    [({ Mine }) => Mine.components.shift(), '[Body, ', '['],
    [({ Mine }) => (Mine.components[0] = { Body: { mass: 2 } }), '[Body', '[{ Body: { mass: 2 } }'],
    [({ Ball }) => (Ball.components.Collider.shape = 'box'), 'circle', 'box'],
    [({ Ball }) => (Ball.components.Body.mass = 2), 'Body: {}', 'Body: { mass: 2 }'],
    [({ Ball }) => (Ball.components.Shape = {}), '{} // Last.', '{}, // Last.\n      Shape: {}'],
    [({ Ball }) => delete Ball.components.Collider, 'Collider: { shape: circle, radius: 10 }, ', ''],
    [(all) => (all['Big one'] = { parent: 'Ball' }), '  },\n}', '  },\n  "Big one": { parent: "Ball" },\n}'],
  ]) {
    const expected = file.replace(from, to);
    assert.equal(edit(file, change), expected);
    const asOnWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`;
    assert.equal(edit(asOnWindows(file), change), asOnWindows(expected));
  }
});

test('strict JSON stays strict, and an empty file takes a first member', async (t) => {
  const edit = await editorFor(t);
  const add = (all) => (all.B = { components: { Text: { text: 'x'.repeat(90) } } });
  for (const text of ['{}', '{\n}\n', '{"A":{}}', '{\n    "A": {}\n}']) JSON.parse(edit(text, add));
  assert.equal(
    edit('{ // None yet.\n}', (all) => (all.A = {})),
    '{ // None yet.\n  "A": {}\n}',
  );
});

test('any member can go, and any container can grow, with no comment lost', async (t) => {
  const edit = await editorFor(t);
  const text = '{a:[1/*1*/,//2\n2,3//3\n],/*4*/b/*5*/:{c:1//6\n,d:{//7\n}},e:[/*8*/]}';
  const comments = (each) => each.match(/\/[/*]\d/g).join('');
  for (const change of [
    ...[0, 1, 2].flatMap((at) => [({ a }) => a.splice(at, 1), ({ a }) => a.splice(at, 0, 'x')]),
    ({ a }) => a.push(4),
    ({ a }) => a.splice(0),
    ({ b }) => delete b.c,
    ({ b }) => (b.d.f = b.g = 1),
    ({ e }) => e.push({}),
  ])
    assert.equal(comments(edit(text, change)), comments(text));
});
