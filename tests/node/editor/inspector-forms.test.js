import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import { importScript } from '../../support/scripts.js';

const [{ builtInForms }, { completed, expanded, withAdded, withType }, { forWidget }] = await Promise.all(
  ['built-in-forms', 'form', 'plain-values'].map((name) =>
    importScript(`../web/editor/panels/inspector/forms/${name}.ts`),
  ),
);

/** Tries all that a form offers with `write`. */
function check(form, write) {
  const checkObject = (members, value) => {
    const set = (next) => write(form.mend?.(next) ?? next);
    set(value);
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
  if (form.kind === 'range' && form.endless) write(form.endless);
  for (const value of [
    ...(form.options ?? []),
    ...(form.kind === 'plain' && form.type !== 'vector2' ? [form.min, form.max] : []),
  ])
    if (value !== undefined) write(value);
  if (form.kind !== 'choice') return;
  const types = Object.keys(form.types);
  for (const type of types) {
    checkObject(form.types[type], withType(form, {}, type));
    for (const next of types) write(withType(form, withType(form, {}, type), next));
  }
}

test("the inspector's forms offer only what the core accepts", async (t) => {
  const game = await createGame();
  t.after(() => game.destroy());
  const scene = game.createScene();
  for (const [name, form] of Object.entries(builtInForms)) {
    const [type, field] = name.split('.');
    const component = scene
      .spawn({ components: { Sprite: { columns: 1000, rows: 100 }, [type]: {} } })
      .get(type);
    // A clip's frames are looked up only when it is played.
    const play = (clip) => {
      component.clips = { one: clip };
      component.play('one', { restart: true });
    };
    if (name === 'Animation.clips') check(form.of, play);
    else if (form.kind === 'named') check(form.of, (value) => (component[field] = { one: value }));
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
