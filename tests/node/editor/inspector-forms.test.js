import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import { importScript } from '../../support/scripts.js';

const [{ builtInForms }, { completed, expanded, withAdded, withType }, { forWidget }] = await Promise.all(
  ['built-in-forms', 'form', 'plain-values'].map((name) =>
    importScript(`../web/editor/panels/inspector/forms/${name}.ts`),
  ),
);

/** Tries all that a form offers with `write`, and reads in the core's refusals whether it takes anything more. */
function check(form, write) {
  const listedFor = (value, pattern) => {
    let message = '';
    assert.throws(
      () => write(value),
      (error) => !!(message = error.message),
    );
    return (pattern.exec(message) ?? assert.fail(message))[1]
      .match(/\w+/g)
      .filter((word) => word !== 'or')
      .sort();
  };
  const checkObject = (members, value) => {
    const set = (next) => write(form.mend?.(next) ?? next);
    set(value);
    const keys = [...Object.keys(value), ...Object.keys(members)];
    assert.deepEqual(listedFor({ ...value, zzzzzzzz: 1 }, /It takes (.*)\./), [...new Set(keys)].sort());
    let all = value;
    for (const [key, member] of Object.entries(members)) {
      set((all = withAdded(members, all, key)));
      const added = withAdded(members, value, key);
      set(added);
      check(member.form, (inner) => set({ ...added, [key]: inner }));
    }
  };
  if (form.kind === 'record') checkObject(form.members, completed(form.members, {}));
  if (form.kind === 'list' && form.of.kind === 'choice') check(form.of, (item) => write([item]));
  if (form.kind === 'range') check(form.of, (end) => write([end, end]));
  for (const value of [
    ...(form.options ?? []),
    form.endless,
    ...(form.kind === 'plain' && form.type !== 'vector2' ? [form.min, form.max] : []),
  ])
    if (value !== undefined) write(value);
  if (form.kind !== 'choice') return;
  const types = Object.keys(form.types);
  for (const type of types) {
    checkObject(form.types[type], withType(form, {}, type));
    for (const next of types) write(withType(form, withType(form, {}, type), next));
  }
  for (const type of listedFor({ type: 'zzzzzzzz' }, /one of (.*), not/))
    if (!types.includes(type))
      assert.throws(() => write({ type, ...(type === 'line' && { to: [1, 1] }) }), /must be a rectangle/);
}

test("the inspector's forms offer what the core takes, and start from values that it accepts", async (t) => {
  const game = await createGame();
  t.after(() => game.destroy());
  const scene = game.createScene();
  for (const [name, form] of Object.entries(builtInForms)) {
    const [type, field] = name.split('.');
    const component = scene.spawn({ components: { Sprite: { columns: 2 }, [type]: {} } }).get(type);
    // Clips are read only when they are played.
    const play = (clip) => {
      component.clips = { one: clip };
      component.play('one', { restart: true });
    };
    if (form.kind === 'named') check(form.of, play);
    else check(form, (value) => (component[field] = value));
  }
});

test('shorthands and units reach the widgets spelled out', () => {
  const { position } = builtInForms['Emitter.initializers'].members;
  assert.deepEqual(expanded(position.form, [1, 2]), { type: 'point', at: [1, 2] });
  assert.deepEqual(expanded(builtInForms['Emitter.actions'].of, 'fade'), { type: 'fade' });
  assert.deepEqual(expanded(builtInForms['Shape.fillGradient'], ['red', 'blue']), {
    type: 'linear',
    colors: ['red', 'blue'],
  });
  assert.equal(forWidget({ type: 'angle' }, '-90deg'), -Math.PI / 2);
  assert.equal(forWidget({ type: 'duration' }, '250ms'), 0.25);
  assert.deepEqual(forWidget({ type: 'vector2' }, { x: 1, y: '2' }), [1, 2]);
  assert.equal(forWidget({ type: 'integer' }, 'walk_1'), undefined);
});
