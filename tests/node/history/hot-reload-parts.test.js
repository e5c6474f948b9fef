import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { applyChange, createGame, trackSources } from '../../../dist/orrery-dev.js';
import { scratchFolder } from '../../support/scratch.js';

const turret = (children, at) =>
  JSON.stringify({ Turret: { components: { Aim: { at: { $part: at } } }, children } });
const outline = ({ name, children }) => (children.length > 0 ? `${name}(${children.map(outline)})` : name);

test('instances gain, lose and follow their parts, whether set-up, a scene or play made them', async (t) => {
  const barrel = (range) => ({ components: { Aim: { range } } });
  const entities = [{ definition: 'Turret' }];
  const folder = scratchFolder(t, {
    'definitions.json': turret({ Foot: {}, Barrel: barrel(2), Lamp: {} }, 'Foot'),
    'level.json': JSON.stringify({ format: 'orrery-scene', version: 1, layers: [{ entities }] }),
  });
  const options = {
    async setup(game) {
      game.defineComponent('Aim', { fields: { range: 1, at: { type: 'entity' } } });
      await game.loadDefinitions('definitions.json');
      (await game.loadScene('level.json')).spawn('Turret');
    },
  };
  const url = pathToFileURL(`${folder}/`);
  const game = await createGame({ assets: url, ...options });
  t.after(() => game.destroy());
  trackSources(game, { folder: url, options });
  game.step();
  game.scene.spawn('Turret');
  game.scene.spawn('Turret');
  const turrets = game.scene.layers[0].entities;
  const barrels = turrets.map(({ children }) => children[1]);
  for (const index of [1, 3]) {
    barrels[index].get('Aim').range = 9;
    turrets[index].children[2].destroy();
  }
  game.step();

  const children = { Shield: { children: { Rim: {} } }, Barrel: { ...barrel(3), name: 'Cannon' }, Lamp: {} };
  writeFileSync(join(folder, 'definitions.json'), turret(children, 'Shield/Rim'));
  assert.equal(await applyChange(game, { path: 'definitions.json', kind: 'changed' }), 'applied');
  game.step();
  const [whole, unlit] = ['Turret(Shield(Rim),Cannon,Lamp)', 'Turret(Shield(Rim),Cannon)'];
  assert.deepEqual(turrets.map(outline), [whole, unlit, whole, unlit]);
  assert.deepEqual(
    barrels.map((each) => each.get('Aim').range),
    [3, 9, 3, 9],
  );
  for (const each of turrets) assert.equal(each.get('Aim').at, each.children[0].children[0]);
  assert.match(game.scene.serialize(), /"part": "Shield\/Rim"/);
});
