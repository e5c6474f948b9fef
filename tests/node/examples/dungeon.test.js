import assert from 'node:assert/strict';
import { test } from 'node:test';
import dungeon from '../../../scenes/dungeon/game.js';
import { open } from '../../support/games.js';

async function play(t, seed = 1) {
  const game = await open(t, { ...dungeon, seed, strict: true });
  game.step();
  return { game, hero: game.scene.find('Hero'), walls: game.scene.find('Walls').get('TileMap') };
}

test('each seed digs another dungeon, in which every crystal can be reached', async (t) => {
  const starts = new Set();
  for (const seed of [1, 2, 3, 4]) {
    const { game, hero, walls } = await play(t, seed);
    const paths = game.scene
      .query('Crystal')
      .map(({ position }) => walls.findPath(walls.cellAt(hero.position), walls.cellAt(position)));
    assert.equal(paths.filter(Boolean).length, 6);
    starts.add(String(paths.map(({ length }) => length)));
  }
  assert.equal(starts.size, 4);
});

test('the bats find the hero through the corridors, and a flare sends them home', async (t) => {
  const { game, hero, walls } = await play(t);
  const near = () =>
    game.scene.query('Bat').filter(({ position }) => position.distanceTo(hero.position) < 50).length;
  assert.deepEqual([game.scene.query('Bat').length, near()], [500, 0]);
  while (near() < 20 && game.tick < 900) game.step(10);
  assert.ok(near() >= 20);
  const cells = game.scene.query('Bat').map(({ position }) => walls.cellAt(position));
  assert.deepEqual(
    cells.filter(({ x, y }) => walls.getTile(x, y) !== 0),
    [],
  );
  game.input.press('Space');
  game.step(16);
  assert.equal(near(), 0);
});

test('the last crystal leads deeper, and a save goes on alike in a game that dug another dungeon', async (t) => {
  const [{ game, hero }, { game: other }] = [await play(t), await play(t, 9)];
  for (const { position } of [...game.scene.query('Crystal')]) {
    hero.teleport(position.clone());
    game.step(3);
  }
  game.step(90);
  assert.equal(game.states.current.params.depth, 2);
  await other.restore(game.save());
  for (const each of [game, other]) each.step(60);
  assert.equal(other.hash(), game.hash());
});
