import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gameWith, tileLayer, tmx } from '../../support/assets/maps.js';

async function open(t, text, options = {}, definitions = {}) {
  const game = await gameWith(t, { 'level.tmx': text });
  game.define(definitions);
  return { game, scene: await game.loadScene('level.tmx', { gravity: [0, 900], ...options }) };
}

const spawnWalker = (scene, position) =>
  scene.spawn({ components: { Character: {}, Collider: { size: [4, 4] } }, position });

/** The height at which a walker that is dropped at `x` stands after a second, or null if it falls on. */
function floorAt({ game, scene }, x) {
  const walker = spawnWalker(scene, [x, -10]);
  game.step(60);
  const floor = walker.get('Character').grounded ? Math.round(walker.position.y + 2) : null;
  walker.destroy();
  return floor;
}

const lowerHalf = '<tile id="1"><objectgroup><object y="8" width="16" height="8"/></objectgroup></tile>';

test('a tile collides as its own shapes, or else as its cell, and edits collide at once', async (t) => {
  const level = await open(
    t,
    tmx(tileLayer('Ground', ['...', '12.']) + tileLayer('Leaves', ['111']), { tiles: lowerHalf }),
    { solid: ['Ground'] },
  );
  assert.deepEqual(
    [8, 24, 40].map((x) => floorAt(level, x)),
    [16, 24, null],
  );
  const ground = level.scene.find('Ground').get('TileMap');
  ground.setTile(0, 1, 0);
  ground.setTile(1, 1, 2, { flipY: true });
  ground.setTile(2, 3, 1);
  assert.deepEqual(
    [8, 24, 40].map((x) => floorAt(level, x)),
    [null, 16, 48],
  );
});

test('the objects of a solid layer are static colliders', async (t) => {
  const twoSteps =
    '<tile id="2"><objectgroup><object y="4" width="8" height="12"/><object x="8" y="12" width="8" height="4"/></objectgroup></tile>';
  const objects = `<objectgroup name="Walls" offsety="10">
    <object x="0" y="20" width="20" height="5"/>
    <object x="30" y="30" width="20" height="20"><ellipse/></object>
    <object x="60" y="40"><polyline points="0,0 20,0"/></object>
    <object x="90" y="50"><polygon points="0,0 20,0 0,20 20,20"/></object>
    <object x="120" y="60" width="20"/>
    <object x="160" y="70"><point/></object>
    <object gid="${2 ** 31 + 3}" x="200" y="100" width="32" height="32"/></objectgroup>`;
  const level = await open(t, tmx(objects, { tiles: twoSteps }), { solid: ['Walls'] });
  assert.deepEqual(
    [10, 40, 70, 100, 130, 160, 206, 226].map((x) => floorAt(level, x)),
    [30, 40, 50, 60, 70, null, 102, 86],
  );
});

test("a definition's collider takes the object's shape unless it has its own", async (t) => {
  const objects = `<objectgroup>
    <object class="Trap" width="40" height="6"/><object name="Round" class="Trap" width="10" height="10"><ellipse/></object>
    <object class="Coin" width="40" height="6"/><object class="Crate" gid="2" x="100"/>
    <object name="Tagged" class="Heavy"/></objectgroup>`;
  const { scene } = await open(
    t,
    tmx(objects, { tiles: lowerHalf }),
    {},
    {
      Trap: { components: { Collider: { sensor: true } } },
      Coin: { components: { Collider: { size: [2, 2] } } },
      Crate: { components: ['Body'] },
      Heavy: { properties: { weight: 9 } },
    },
  );
  const collider = (name) => JSON.parse(JSON.stringify(scene.find(name).get('Collider')));
  assert.deepEqual([collider('Trap').size, collider('Trap').sensor], [{ x: 40, y: 6 }, true]);
  assert.deepEqual([collider('Round').shape, collider('Round').radius], ['circle', 5]);
  assert.deepEqual(collider('Coin').size, { x: 2, y: 2 });
  assert.deepEqual(
    collider('Crate').points.map(({ x, y }) => [x, y]),
    [
      [-8, 0],
      [8, 0],
      [8, 8],
      [-8, 8],
    ],
  );
  assert.equal(scene.find('Tagged').properties.weight, 9);
});

test('cells convert to and from the world, wherever the layer has moved', async (t) => {
  const { scene } = await open(t, tmx(tileLayer('Ground', ['1'], 'offsetx="100"')));
  const ground = scene.find('Ground');
  ground.scale = [2, 2];
  assert.deepEqual(ground.get('TileMap').cellCenter(1, -1), { x: 148, y: -16 });
  assert.deepEqual(ground.get('TileMap').cellAt([99, 32]), { x: -1, y: 1 });
});

test('a tile tells its class, properties and flips, and can be copied', async (t) => {
  const tiles =
    '<tile id="1" class="Lava"><properties><property name="heat" type="int" value="9"/></properties></tile>';
  const { scene } = await open(t, tmx(tileLayer('Ground', ['..']), { tiles }));
  const ground = scene.find('Ground').get('TileMap');
  ground.setTile(0, 0, 2, { flipX: true });
  const info = ground.tileInfo(0, 0);
  assert.deepEqual(info, {
    gid: 2,
    tileset: 'Sheet',
    id: 1,
    class: 'Lava',
    properties: { heat: 9 },
    flipX: true,
    flipY: false,
    flipDiagonal: false,
    turn120: false,
  });
  ground.setTile(-3, 0, info.gid, info);
  assert.deepEqual(ground.tileInfo(-3, 0), info);
  assert.deepEqual(ground.cells(), [
    { x: -3, y: 0, gid: 2 },
    { x: 0, y: 0, gid: 2 },
  ]);
  assert.equal(ground.tileInfo(1, 0), null);
});

test('an edit changes the hash, and no other scene of the same map', async (t) => {
  const { game, scene } = await open(t, tmx(tileLayer('Ground', ['1'])));
  const other = await game.loadScene('level.tmx');
  const ground = scene.find('Ground').get('TileMap');
  const before = game.hash();
  ground.setTile(0, 0, 2);
  assert.notEqual(game.hash(), before);
  assert.equal(other.find('Ground').get('TileMap').getTile(0, 0), 1);
  ground.setTile(0, 0, 1);
  assert.equal(game.hash(), before);
});

test('a wrong edit is refused and changes nothing', async (t) => {
  const { scene } = await open(t, tmx(tileLayer('Ground', ['1'])));
  const ground = scene.find('Ground').get('TileMap');
  assert.throws(() => ground.setTile(0, 0, 5), /No tileset of "level.tmx" has a tile with the gid 5/);
  assert.throws(() => ground.setTile(0, 0, '2'), /setTile's gid must be a whole number/);
  assert.throws(() => ground.setTile(0.5, 0, 2), /setTile's x must be a whole number/);
  assert.throws(() => ground.setTile(0, 0, 2, { flipx: true }), /Did you mean "flipX"/);
  assert.throws(() => ground.setTile(2 ** 30, 0, 2), { code: 'LIMIT_EXCEEDED' });
  assert.deepEqual(ground.cells(), [{ x: 0, y: 0, gid: 1 }]);
});

test('a body that a tile is set on, or that is put in the ground, comes out of it', async (t) => {
  const ground = tileLayer('Ground', ['........', '11111111', '11111111', '11111111']);
  const { game, scene } = await open(t, tmx(ground, { height: 4 }), { solid: ['Ground'] });
  const crateAt = (position) =>
    scene.spawn({ components: { Body: {}, Collider: { size: [6, 6] } }, position });
  const crates = [crateAt([24, 13]), crateAt([100, 19])];
  game.step(60);
  scene.find('Ground').get('TileMap').setTile(1, 0, 1);
  game.step(60);
  assert.deepEqual(
    crates.map(({ position }) => Math.round(position.y)),
    [13, 13],
  );
  assert.equal(Math.round(Math.abs(crates[0].position.x - 24)), 11);
});

test('a body that a map jumps onto comes out on top of it, asleep or not', async (t) => {
  for (const ticks of [5, 120]) {
    const ground = tileLayer('Ground', ['........', '11111111', '11111111', '11111111']);
    const { game, scene } = await open(t, tmx(ground, { height: 4 }), { solid: ['Ground'] });
    const crate = scene.spawn({ components: { Body: {}, Collider: { size: [6, 6] } }, position: [60, 13] });
    game.step(ticks);
    scene.find('Ground').position = [40, -12];
    game.step(60);
    assert.deepEqual([...crate.position].map(Math.round), [60, 1]);
  }
});

test("a tile object is round if its tile's shape is, and takes oneWay and a vector from its properties", async (t) => {
  const tiles = `<tile id="0"><objectgroup><object id="1" x="8" y="0" width="8" height="8"><ellipse/></object></objectgroup></tile>`;
  const objects = `<objectgroup name="Things">
<object id="1" name="Round" type="Ball" gid="1" x="0" y="32" width="32" height="32"><properties>
<property name="oneWay" type="bool" value="true"/>
<property name="Body.velocity" type="class" propertytype="Vector"><properties><property name="y" type="float" value="3"/></properties></property>
</properties></object>
<object id="2" name="Oval" type="Ball" gid="1" x="64" y="32" width="32" height="16"/>
</objectgroup>`;
  const { scene } = await open(
    t,
    tmx(objects, { tiles }),
    {},
    { Ball: { components: ['Body', 'Collider'] } },
  );
  const { shape, radius, offset, oneWay } = scene.find('Round').get('Collider');
  assert.deepEqual([shape, radius, [...offset], oneWay], ['circle', 8, [8, -8], true]);
  assert.deepEqual([...scene.find('Round').get('Body').velocity], [0, 3]);
  assert.equal(scene.find('Oval').get('Collider').shape, 'polygon');
});
