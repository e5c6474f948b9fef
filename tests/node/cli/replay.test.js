import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { orrery } from '../../support/command.js';
import { open } from '../../support/games.js';
import { scratchFolder } from '../../support/scratch.js';

const gameWith = (t, body) =>
  scratchFolder(t, {
    'package.json': '{"type": "module"}',
    'game.js': `export default { setup(game) {
      game.defineComponent('Walker', { update(entity) { if (game.input.down('KeyD')) { ${body} } } });
      game.createScene().spawn({ name: 'Hero', position: [game.random(), 0], components: ['Walker'] });
    } };`,
  });

test('replay exits with 0 on the same game, and with 1 and the tick on another', async (t) => {
  const folder = gameWith(t, 'entity.position.x += 1');
  const { default: options } = await import(pathToFileURL(join(folder, 'game.js')));
  const game = await open(t, { ...options, record: true, seed: 12 });
  game.step(30);
  game.input.press('KeyD');
  game.step(30);
  const file = join(folder, 'run.json');
  const text = JSON.stringify(game.recording(), null, 2);
  writeFileSync(file, Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const same = await orrery('replay', file, folder);
  assert.deepEqual(same, { status: 0, stdout: `${file}: ok (ticks: 60, hash: ${game.hash()})`, stderr: '' });

  const faster = gameWith(t, 'entity.position.x += 2');
  const differing = await orrery('replay', file, faster);
  assert.equal(differing.status, 1);
  assert.match(differing.stderr, /at tick 31\. .*content .*the component Walker/);
  assert.equal((await orrery('replay', file, faster, '--no-verify')).status, 0);
  const crashing = await orrery('replay', file, gameWith(t, 'entity.nothing.x++'), '--no-verify');
  assert.match(crashing.stderr, /Walker\.update of the entity "Hero" threw at tick 30.*game\.js:2/s);

  writeFileSync(file, text.slice(0, 50));
  assert.match((await orrery('replay', file, folder)).stderr, /run\.json: error: .*cut off/);
  assert.equal((await orrery('replay')).status, 2);
});
