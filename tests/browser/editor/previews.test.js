import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, openEditor } from '../../support/editor.js';

const game = `export default {
  size: [320, 180],
  scale: 'fill',
  assets: new URL('.', import.meta.url),
  setup: (game) => game.loadScene('level.json'),
};`;

const at = (x, y) => ({ Transform: { position: [x, y] } });
const entities = {
  Puff: {
    ...at(60, 60),
    Emitter: { counter: { type: 'steady', rate: 1 }, prewarm: 5, initializers: { lifetime: 99 } },
  },
  Walker: {
    ...at(260, 40),
    Sprite: { image: 'art/hero.png', columns: 2 },
    Animation: { clip: 'wlak', clips: { walk: [0, 1] } },
  },
  Lamp: { ...at(160, 130), Light: { radius: 100, falloff: 0.1 } },
  Wall: { ...at(180, 130), Occluder: { size: [4, 60] } },
  Drifter: { ...at(20, 20), Motion: { velocity: [0, 30] } },
  Badge: { Box: { anchor: 'topLeft', width: 20, height: 20, background: '#ff0000' } },
};
const level = JSON.stringify({
  ...{ format: 'orrery-scene', version: 1, background: '#ffffff', ambient: '#000000' },
  layers: [
    { name: 'Level', entities: Object.entries(entities).map(([name, components]) => ({ name, components })) },
  ],
});

/** The red, green and blue of a canvas at a point of the window. */
const colourAt = (canvas, point) =>
  canvas.evaluate((element, { x, y }) => {
    const box = element.getBoundingClientRect();
    const scale = element.width / box.width;
    return [
      ...element.getContext('2d').getImageData((x - box.x) * scale, (y - box.y) * scale, 1, 1).data,
    ].slice(0, 3);
  }, point);

test('previews', async (t) => {
  const editor = await openEditor(t, { files: { 'game.js': game, 'level.json': level } });
  const { page, row, button, field, card, press, type } = editor;
  const scene = page.locator('.scene-view > canvas');
  const status = page.getByRole('group', { name: 'Preview' });

  await t.test('lights and shadows show in the scene view, until they are turned off', async () => {
    const points = [await editor.at(137, 137), await editor.at(215, 137)];
    const areBright = () => Promise.all(points.map(async (point) => (await colourAt(scene, point))[0] > 100));
    await eventually(areBright, [true, false]);
    await button('Lights and shadows').click();
    await eventually(areBright, [true, true]);
  });

  await t.test(
    'the selected emitter plays with no edit, and then the editor asks for no frames',
    async () => {
      const count = async () => parseInt(await status.textContent());
      await row('Puff').click();
      await eventually(async () => (await count()) > 5, true);
      await button('Pause the preview').click();
      assert.equal(await button('Undo').isDisabled(), true);
      assert.equal(await page.getByText('Unsaved', { exact: true }).count(), 0);
      await type(field('Emitter', 'Counter rate'), '100');
      await eventually(async () => (await count()) > 500, true);
      await button('Undo').click();
      await button('Restart the preview').click();
      await row('Wall').click();
      await status.waitFor({ state: 'detached' });
      const requestsInTenFrames = () =>
        page.evaluate(async () => {
          const request = window.requestAnimationFrame;
          let requests = 0;
          window.requestAnimationFrame = (call) => (requests++, request(call));
          for (let frame = 0; frame < 10; frame++) await new Promise(request);
          window.requestAnimationFrame = request;
          return requests;
        });
      await eventually(requestsInTenFrames, 0);
    },
  );

  await t.test('a missing clip or frame is marked, and another is picked', async () => {
    await row('Walker').click();
    assert.match(await card('Animation').getByRole('alert').textContent(), /no animation "wlak"/);
    await editor.pick(field('Animation', 'Clip'), 'walk');
    const pictures = new Set();
    const look = async () => pictures.add(await scene.evaluate((canvas) => canvas.toDataURL())).size;
    await status.getByText('1 clip').waitFor();
    await eventually(async () => (await look()) > 1, true);
    await type(field('Sprite', 'Frame'), '2');
    assert.match(await card('Sprite').getByRole('alert').textContent(), /no frame 2/);
    await button('Pick Frame').click();
    await button('Frame 1').click();
    await editor.save();
    assert.equal(await page.locator('.field-problem').count(), 0);
    const [puff, { components }] = editor.entities();
    assert.deepEqual(puff.components, entities.Puff);
    assert.deepEqual([components.Sprite.frame, components.Animation.clip], [1, 'walk']);
  });

  await t.test('on a phone an anchored box stays in sight, while editing and in Play', async () => {
    await editor.tab('Game');
    await page.getByLabel('Screen', { exact: true }).selectOption('Phone portrait');
    const corner = async (canvas) => {
      const { x, y, width, height } = await canvas.boundingBox();
      return [Math.round((width / height) * 10), await colourAt(canvas, { x: x + 8, y: y + 8 })];
    };
    await eventually(() => corner(page.locator('.preview')), [5, [255, 0, 0]]);
    await press('Control+P');
    await eventually(() => corner(page.locator('.game-host canvas')), [5, [255, 0, 0]]);
  });

  await t.test('edits in Play are offered at Stop, and present values are kept at once', async () => {
    await row('Drifter').click();
    await eventually(async () => (await editor.numbers('Transform', 'Position y'))[0] > 20, true);
    await type(field('Transform', 'Position x'), '77');
    await type(field('Transform', 'Z'), '3');
    await row('Lamp').click();
    await type(field('Light', 'Radius'), '50');
    await editor.menu('Light menu', 'Keep these values after Play');
    await page.getByText('Unsaved', { exact: true }).waitFor();
    await button('Stop').click();
    await button('Review…').click();
    await page.getByRole('checkbox', { name: 'Drifter Transform.z 3' }).click();
    await button('Keep 1').click();
    await editor.save();
    const saved = (name) => editor.entities().find((entity) => entity.name === name).components;
    assert.deepEqual([saved('Drifter').Transform, saved('Lamp').Light.radius], [{ position: [77, 20] }, 50]);
    await button('Undo').click();
    assert.equal(await editor.xOf('Drifter'), 20);
  });
});
