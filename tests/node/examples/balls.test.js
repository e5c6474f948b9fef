import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import balls from '../../../scenes/balls/game.js';

async function open(t) {
  const game = await createGame(balls);
  t.after(() => game.destroy());
  return game;
}

test('balls: a lone ball bounces back to its height, and a balloon rises', async (t) => {
  const game = await open(t);
  for (const ball of game.scene.query('Velocity')) ball.destroy();
  const plum = game.scene.spawn('Plum', { position: [60, 273] });
  const balloon = game.scene.spawn('Balloon', { position: [900, 400] });
  // It falls 250 px at 500 px/s², which takes a second.
  game.step(60);
  assert.equal(plum.position.y, 540 - 17);
  assert.ok(Math.abs(balloon.position.y - 340) < 2, `The balloon is at ${balloon.position.y}`);
  game.step(60);
  assert.ok(Math.abs(plum.position.y - 273) < 10, `The plum is at ${plum.position.y}`);
});

test('balls: two that meet head on trade their speeds', async (t) => {
  const game = await open(t);
  for (const ball of game.scene.query('Velocity')) ball.destroy();
  const pair = [200, -100].map((speed, i) =>
    game.scene.spawn('Plum', { position: [400 + 100 * i, 80], properties: { value: [speed, 0], pull: 0 } }),
  );
  game.step(30);
  assert.deepEqual(
    pair.map((ball) => ball.get('Velocity').value.x),
    [-100, 200],
  );
});

test('balls: a click adds one, Space throws all, and they stay on the table in every run alike', async (t) => {
  const play = async () => {
    const game = await open(t);
    game.input.movePointer(480, 100);
    game.input.press('MouseLeft');
    game.step(90);
    game.input.press('Space');
    game.step();
    const all = game.scene.query('Velocity');
    assert.equal(all.length, 22);
    assert.ok(all.filter((ball) => ball.get('Velocity').value.y < -100).length >= 20);
    game.step(600);
    assert.ok(all.every(({ position: { x, y } }) => x >= 10 && x <= 950 && y >= 10 && y <= 530));
    return game.hash();
  };
  assert.equal(await play(), await play());
});
