import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engineError, newGame } from '../../support/games.js';

const stepUntilItThrows = (game) => () => game.step(40);

for (const [guards, bystanders] of [
  [2, 5000],
  [1000, 0],
]) {
  test(`${guards} guards that pass on an alarm are cut off, and other messages still arrive`, async (t) => {
    const { game, scene } = await newGame(t);
    let [alarms, letters] = [0, 0];
    game.defineComponent('Guard', { onMessage: () => (alarms++, scene.send('alarm')) });
    game.defineComponent('Writer', { onMessage: (entity) => ++letters < 40 && entity.send('letter') });
    for (let count = 0; count < guards; count++) scene.spawn({ components: ['Guard'] });
    for (let count = 0; count < bystanders; count++) scene.spawn();
    game.createSystem('post', { components: ['Writer'] }).send('letter');
    scene.send('alarm');
    assert.throws(() => game.step(), engineError('LIMIT_EXCEEDED', /storm of messages.*"alarm"/));
    assert.ok(alarms < 600_000);
    alarms = 0;
    game.step(2);
    assert.deepEqual([alarms, letters, game.tick], [0, 40, 3]);
  });
}

test('a storm of large messages is cut off by their size, whatever they are called', async (t) => {
  const { game, scene } = await newGame(t);
  const text = 'x'.repeat(100_000);
  let heard = 0;
  game.defineComponent('Gossip', {
    onMessage(entity) {
      heard++;
      for (const side of 'ab') entity.send(side + heard, text);
    },
  });
  scene.spawn({ components: ['Gossip'] }).send('news');
  assert.throws(() => game.step(), engineError('LIMIT_EXCEEDED', /storm of messages/));
  game.step();
  assert.equal(heard, Math.ceil((64 * 2 ** 20) / 200_004));
});

test('timers that each start two more are cut off, and other timers go on', async (t) => {
  const { game, scene } = await newGame(t);
  const counts = { split: 0, beat: 0 };
  game.defineComponent('Amoeba', {
    onMessage(entity, message) {
      counts[message]++;
      if (message === 'split') for (let count = 0; count < 20; count++) entity.after(0, 'split');
    },
  });
  const amoeba = scene.spawn({ components: ['Amoeba'] });
  amoeba.every(1 / 60, 'beat');
  amoeba.send('split');
  assert.throws(stepUntilItThrows(game), engineError('LIMIT_EXCEEDED', /storm of messages.*"split"/));
  const { split } = counts;
  game.step(3);
  assert.deepEqual(counts, { split, beat: game.tick });
});

test('start hooks that each spawn more of their kind are cut off, and others start', async (t) => {
  const { game, scene } = await newGame(t);
  let [rabbits, links] = [0, 0];
  game.defineComponent('Rabbit', {
    start() {
      rabbits++;
      for (let count = 0; count < 9; count++) scene.spawn({ components: ['Rabbit'] });
    },
  });
  game.defineComponent('Link', { start: () => ++links < 20 && scene.spawn({ components: ['Link'] }) });
  scene.spawn({ components: ['Rabbit', 'Link'] });
  assert.throws(() => game.step(), engineError('LIMIT_EXCEEDED', /531441 of Rabbit were disabled/));
  game.step();
  assert.deepEqual([rabbits, links], [(9 ** 6 - 1) / 8, 20]);
});

test('onDestroy hooks that each make more to destroy are cut off', async (t) => {
  const { game, scene } = await newGame(t);
  let calls = 0;
  const behead = () => scene.spawn({ components: ['Hydra'] }).destroy();
  game.defineComponent('Hydra', {
    onDestroy() {
      calls++;
      for (let count = 0; count < 9; count++) behead();
    },
  });
  assert.throws(behead, engineError('LIMIT_EXCEEDED', /Hydra\.onDestroy was not called/));
  game.step();
  assert.deepEqual([calls, scene.query()], [(9 ** 6 - 1) / 8, []]);
});

test('the push that would pass 1,000 states is refused, and go starts afresh', async (t) => {
  const { game } = await newGame(t);
  const { states } = game;
  for (const name of 'ab') states.define(name, { freezes: false });
  for (let count = 0; count < 1000; count++) states.push('ab'[count % 2]);
  const before = game.hash();
  assert.throws(() => states.push('a'), engineError('LIMIT_EXCEEDED', /at most 1000/));
  assert.equal(game.hash(), before);
  game.step(20);
  assert.throws(() => states.push('a'), engineError('LIMIT_EXCEEDED'));
  states.go('a');
  game.step(70);
  assert.equal(states.stack.length, 1);
});

test('a large game in which everyone sends and answers is no storm', async (t) => {
  const { game, scene } = await newGame(t);
  let heard = 0;
  game.defineComponent('Talker', {
    fields: { n: 0 },
    update: (entity) => entity.send('question'),
    onMessage(entity) {
      heard++;
      if (++this.n <= 11) entity.send('answer');
    },
  });
  for (let count = 0; count < 50_000; count++) scene.spawn({ components: ['Talker'] });
  game.step();
  assert.equal(heard, 600_000);
});

test('a message to a scene arrives in the order of the tree, however few listen', async (t) => {
  for (const deaf of [0, 500]) {
    const { game, scene } = await newGame(t);
    let heard = '';
    for (const name of ['Ear', 'OtherEar'])
      game.defineComponent(name, { onMessage: ({ name }) => (heard += name) });
    const top = scene.createLayer('top');
    const listener = (name, options, components = ['Ear']) => scene.spawn({ name, components }, options);
    listener('d', { layer: top });
    const a = listener('a', { layer: 'main' }, ['OtherEar', 'Ear']);
    listener('c', { layer: 'main' });
    listener('b', { parent: a });
    listener('x', { active: false });
    game.createScene('other').spawn({ name: 'y', components: ['Ear'] }).scene.active = true;
    for (let count = 0; count < deaf; count++) scene.spawn();
    scene.send('hello');
    game.step();
    assert.equal(heard, 'aabcd');
  }
});
