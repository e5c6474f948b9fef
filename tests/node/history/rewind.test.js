import assert from 'node:assert/strict';
import { test } from 'node:test';
import { arena, playRandomly } from '../../support/physics/arena.js';
import { engineError, open } from '../../support/games.js';
import { seeded } from '../../support/history/random-play.js';

const recorded = (t, options = {}, record = true) => open(t, { ...arena(options), record });

test('seek goes back and forth to any tick, with the hash that it had', async (t) => {
  const game = await recorded(t);
  const hashes = playRandomly(game, 500);
  for (const tick of [499, 0, 500, 1, 45, 44, 46, 250, 251, 250, 500]) {
    await game.seek(tick);
    assert.deepEqual([game.tick, game.hash()], [tick, hashes[tick]]);
  }
  await assert.rejects(game.seek(501), engineError('INVALID_VALUE', /from 0 to 500, not 501/));
  await assert.rejects(game.seek(1.5), engineError('INVALID_VALUE'));
  await Promise.all([7, 300, 90].map((tick) => game.seek(tick)));
  assert.equal(game.hash(), hashes[90]);
});

test('after a seek the game follows the recording, until new input starts a new future', async (t) => {
  const game = await recorded(t);
  const hashes = playRandomly(game, 300);
  await game.seek(100);
  game.step(50);
  assert.deepEqual([game.hash(), game.timeline.end, game.recording().hash], [hashes[150], 300, hashes[300]]);
  const future = playRandomly(game, 60, 8);
  assert.notEqual(future[210], hashes[210]);
  assert.equal(game.timeline.end, 210);
  for (const [tick, hash] of [
    [120, hashes[120]],
    [200, future[200]],
    [210, future[210]],
  ]) {
    await game.seek(tick);
    assert.equal(game.hash(), hash);
  }
  assert.equal((await (await open(t, arena())).replay(game.recording())).hash, future[210]);
});

test('a key that was first pressed after tick 0 is not held at tick 0', async (t) => {
  const game = await recorded(t);
  game.input.press('ArrowRight');
  const ball = game.scene.spawn('Ball');
  game.step(5);
  await game.seek(0);
  game.input.press('Space');
  game.step();
  assert.deepEqual([game.input.down('right'), ball.alive, game.timeline.end], [false, true, 1]);
});

test('an entity is dead before its birth and after its death, and the same object in between', async (t) => {
  const game = await recorded(t);
  game.step(50);
  game.input.press('Space');
  game.step(10);
  const ball = game.scene.find('Ball');
  const [body, { y }] = [ball.get('Body'), ball.position];
  const speed = body.velocity.y;
  game.input.release('Space');
  playRandomly(game, 400);
  assert.equal(ball.alive, false);
  await game.seek(60);
  assert.deepEqual([ball.position.y, body.velocity.y], [y, speed]);
  assert.ok(game.scene.find('Ball') === ball && ball.get('Body') === body);
  await game.seek(20);
  assert.throws(() => body.velocity.y, engineError('DESTROYED'));
  game.step(40);
  assert.equal(body.velocity.y, speed);
});

test('a seek within the last minute runs under 60 ticks, and checkpoints keep to their budget', async (t) => {
  let updates = 0;
  const game = await recorded(t, { onUpdate: () => updates++ }, { memory: 20e6 });
  const hashes = playRandomly(game, 20_000);
  assert.ok(game.timeline.memory <= 20e6 && game.timeline.memory > 15e6, `${game.timeline.memory} bytes`);
  for (let tick = 20_000 - 3600; tick < 20_000; tick += 331) {
    updates = 0;
    await game.seek(tick);
    assert.ok(updates < 60 && game.hash() === hashes[tick], `${updates} ticks to reach ${tick}`);
  }
  await game.seek(777);
  assert.equal(game.hash(), hashes[777]);
});

test('a seek says so when state kept outside fields has spoilt it', async (t) => {
  let count = 0;
  const game = await recorded(t, { onUpdate: (hero) => (hero.get('Hero').luck = ++count) });
  game.step(30);
  await assert.rejects(game.seek(10), engineError('REPLAY_DIVERGED', /outside fields/, { tick: 10 }));
});

test('a component that was defined in mid-run goes and comes back with its hooks', async (t) => {
  const game = await recorded(t);
  game.step(10);
  game.defineComponent('Rising', { update: (entity) => entity.position.y-- });
  const kite = game.scene.spawn({ components: ['Rising'] });
  game.step(100);
  await game.seek(5);
  assert.throws(() => game.scene.query('Rising'), engineError('UNKNOWN_COMPONENT'));
  for (const tick of [30, 100]) {
    await game.seek(tick);
    assert.equal(kite.position.y, 10 - tick);
  }
});

test('random spawns, destructions, moves, saves, restores and seeks agree with a model', async (t) => {
  for (let seed = 1; seed <= 8; seed++) {
    const random = seeded(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const game = await recorded(t);
    const { scene } = game;
    const held = [];
    const living = () => scene.query('Expiring');
    const view = () => [game.hash(), living().map((each) => [each.id, each.parent?.id, each.position.x])];
    const saves = [];
    /** By tick, since the last restore. */
    let past = new Map();
    const changes = [
      () => held.push(scene.spawn('Ball', { position: [random() * 300, random() * 100] })),
      () => held.push(scene.spawn({ components: ['Expiring', 'Motion'] }, { parent: pick(living()) })),
      () => pick(living())?.destroy(),
      () => pick(living())?.teleport([random() * 300, 50]),
      () => game.input[pick(['press', 'release'])](pick(['Space', 'ArrowLeft'])),
      () => {
        const [child, parent] = [pick(living()), pick(living())];
        if (child && child.children.length === 0 && child !== parent) child.parent = parent;
      },
    ];
    for (let turn = 0; turn < 150; turn++) {
      const roll = random();
      if (roll < 0.07) {
        saves.push([game.save(), view()]);
      } else if (roll < 0.12 && saves.length > 0) {
        const [text, expected] = pick(saves);
        await game.restore(text);
        assert.deepEqual(view(), expected, `restore in seed ${seed}`);
        past = new Map([[game.tick, expected]]);
      } else if (roll < 0.25 && past.size > 0) {
        const tick = pick([...past.keys()]);
        await game.seek(tick);
        assert.deepEqual(view(), past.get(tick), `seek in seed ${seed}`);
        for (const later of past.keys()) if (later > tick) past.delete(later);
        game.input.movePointer(turn, 0);
      } else {
        pick(changes)();
        game.step(1 + Math.floor(random() * 12));
        past.set(game.tick, view());
      }
      const present = new Set(living());
      for (const entity of held) assert.equal(entity.alive, present.has(entity));
    }
    const other = await open(t, arena());
    assert.equal((await other.replay(JSON.stringify(game.recording()))).hash, game.hash(), `seed ${seed}`);
  }
});

test('a seek into the time of a system that was since made again runs its own functions', async (t) => {
  const game = await open(t, { record: true });
  const make = (by) =>
    game.createSystem('rules', {
      components: [
        {
          fields: { count: 0 },
          update() {
            this.count += by;
          },
        },
      ],
    });
  game.step(5);
  const first = make(1);
  game.step(10);
  const hash = game.hash();
  game.step(10);
  first.destroy();
  make(2);
  game.step(10);
  await game.seek(15);
  assert.equal(game.hash(), hash);
});

test('a seek into a gap that a restore left names the ticks that there are', async (t) => {
  const [game, other] = [await open(t, { record: true }), await open(t)];
  game.step(3);
  other.step(8);
  await game.restore(other.save());
  await assert.rejects(game.seek(6), engineError('INVALID_VALUE', /from 0 to 3 or from 8 to 8, not 6/));
});

test('objects that are held over a seek trust nothing that comes to lie at their old addresses', async (t) => {
  const game = await open(t, { record: true });
  const allBitsSet = Array.from({ length: 64 }, (_, index) => [
    `f${index}`,
    { type: 'integer', default: -1 },
  ]);
  game.defineComponent('Filler', { fields: Object.fromEntries(allBitsSet) });
  const scene = game.createScene();
  const spawnMany = (data) => Array.from({ length: 2000 }, () => scene.spawn(data));
  game.step(2);
  const held = spawnMany({ position: [1, 1] }).map((entity) => [entity.position, entity.get('Transform')]);
  game.step();
  await game.seek(1);
  spawnMany({ position: [7, 7], rotation: 2, components: ['Filler'] });
  for (const [position, transform] of held) {
    assert.throws(() => position.x, engineError('DESTROYED'));
    assert.throws(() => transform.rotation, engineError('DESTROYED'));
  }
});
