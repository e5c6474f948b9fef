import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from '../../../dist/orrery-dev.js';
import { importScript } from '../../support/scripts.js';

const [{ SceneDocument }, { Tree }, { runtimeIn }] = await Promise.all(
  ['document/scene-document', 'tree', 'runtime-access'].map((name) =>
    importScript(`../web/tooling/${name}.ts`),
  ),
);

test('the first edit of a scene on the screen reads only what hooks changed, all at once', async (t) => {
  const game = await createGame();
  t.after(() => game.destroy());
  game.defineComponent('Warm', {
    fields: { heat: 0 },
    afterLoad() {
      this.heat = 40;
    },
  });
  const tree = new Tree(runtimeIn(game));
  const entities = Array.from({ length: 50 }, (_, index) => ({
    name: `e${index}`,
    components: index < 3 ? { Warm: {} } : {},
  }));
  const text = JSON.stringify({ format: 'orrery-scene', version: 1, layers: [{ entities }] });
  const document = new SceneDocument(tree, 'level.json', text);
  tree.runtime.writer.show(document.sceneSync.scene, '');
  tree.runtime.core.finishSetup();

  const { mock } = t.mock.method(tree, 'describe');
  document.begin('Edit', []);
  assert.deepEqual(
    mock.calls.map((call) => call.arguments[1].length),
    [3],
  );
  tree.handle(document.sceneSync.scene).node.find('e0').z = 1;
  document.commit([]);
  assert.deepEqual(JSON.parse(document.text()).layers[0].entities[0].components, {
    Transform: { z: 1 },
    Warm: {},
  });
});
