import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from '../../support/history/hot-reload.js';
import { scratchFolder } from '../../support/scratch.js';
import { room, rowOf, thing } from '../../support/worlds.js';

test('an object that is moved in a level that has unloaded wakes with that level, at its new place', async (t) => {
  const rooms = [room([thing(1, 'Crate', 20)]), ...Array.from({ length: 8 }, () => room())];
  const { game, edit } = await run(
    t,
    scratchFolder(t, {
      ...rowOf(rooms),
      'package.json': '{"type": "module"}',
      'game.js': "export default { size: [160, 80], setup: (game) => game.loadScene('w.world') };",
    }),
  );
  const crate = game.scene.find('Crate');
  const { x } = crate.position;
  const lookAt = (place) => {
    game.scene.camera.position.x = place;
    game.step(3);
    return crate.active;
  };
  assert.deepEqual([lookAt(80), lookAt(1300)], [true, false]);
  await edit('r0.tmj', /"x": ?20/, '"x":50');
  assert.deepEqual([lookAt(1300), lookAt(80), crate.position.x], [false, true, x + 30]);
});
