import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openGame, writeArt } from '../../support/drawing.js';

writeArt('four.png', ['RG', 'BW']);
writeArt('frames.png', ['WWYY', 'W_Y_']);
writeArt('panel.png', ['RGR', 'BWB', 'RGR']);
const load = ['four.png', 'frames.png', 'panel.png'];

for (const batch of ['always', 'never']) {
  const open = async (t, size) => {
    const opened = await openGame(t, { size, load });
    await opened.stage.evaluate(({ scene }, batch) => void (scene.layers[0].batch = batch), batch);
    return opened;
  };

  test(`sprites are centred, floored, flipped, turned and scaled (batch ${batch})`, async (t) => {
    const { draw } = await open(t, [14, 4]);
    const picture = await draw(({ scene }) => {
      const put = (Sprite, position, rotation = 0) =>
        void scene.spawn(
          { components: { Sprite: { image: 'four.png', ...Sprite } } },
          { position, rotation },
        );
      put({}, [1.9, 1.9]);
      put({ flipX: true }, [4, 1]);
      put({}, [7, 1], Math.PI / 2);
      put({ size: [4, 4], origin: [0, 0] }, [9, 0]);
    });
    assert.deepEqual(picture.rows(), [
      'RG.GR.BR.RRGG.',
      'BW.WB.WG.RRGG.',
      '.........BBWW.',
      '.........BBWW.',
    ]);
  });

  test(`a tinted sprite whose frame changes shows the new frame, tinted (batch ${batch})`, async (t) => {
    const { draw } = await open(t, [2, 2]);
    const first = await draw(({ scene }) => {
      const Sprite = { image: 'frames.png', columns: 2, tint: '#ff00ff' };
      scene.spawn({ components: { Sprite } }, { name: 'hero', position: [1, 1] });
    });
    assert.deepEqual(first.at(0, 0), [255, 0, 255, 255]);
    const second = await draw(({ scene }) => void (scene.find('hero').get('Sprite').frame = 1));
    assert.deepEqual(second.rows(), ['RR', 'R.']);
  });

  test(`opacity and blend modes mix a sprite with what is under it (batch ${batch})`, async (t) => {
    const { draw } = await open(t, [3, 1]);
    const picture = await draw(({ scene }) => {
      scene.spawn({ components: { Shape: { size: [9, 9], fill: '#646464' } } });
      const styles = [{ opacity: 0.2 }, { blend: 'add', tint: '#320000' }, { blend: 'multiply' }];
      styles.forEach((style, x) => {
        const Sprite = { image: 'four.png', columns: 2, rows: 2, origin: [0, 0], ...style };
        scene.spawn({ components: { Sprite } }, { position: [x, 0] });
      });
    });
    picture
      .at(0, 0)
      .forEach((value, channel) => assert.ok(Math.abs(value - [131, 80, 80, 255][channel]) <= 1));
    assert.deepEqual(picture.at(1, 0), [150, 100, 100, 255]);
    assert.deepEqual(picture.at(2, 0), [100, 0, 0, 255]);
  });
}

test('a nine-slice stretches only its middle', async (t) => {
  const { draw } = await openGame(t, { size: [6, 4], load });
  const picture = await draw(({ scene }) => {
    const NineSlice = { left: 1, top: 1, right: 1, bottom: 1 };
    scene.spawn(
      { components: { Sprite: { image: 'panel.png', size: [6, 4] }, NineSlice } },
      { position: [3, 2] },
    );
  });
  assert.deepEqual(picture.rows(), ['RGGGGR', 'BWWWWB', 'BWWWWB', 'RGGGGR']);
});

test('a backdrop repeats both ways along its axis', async (t) => {
  const { draw } = await openGame(t, { size: [7, 4], load });
  const picture = await draw(({ scene }) => {
    scene.spawn({ components: { Backdrop: { image: 'four.png', repeatX: true } } }, { position: [1001, 1] });
  });
  assert.deepEqual(picture.rows(), ['.......', 'GRGRGRG', 'WBWBWBW', '.......']);
});

test("at the device's resolution, a pixel ratio of 2 doubles the backing store and every pixel", async (t) => {
  const { draw, page } = await openGame(t, {
    size: [400, 300],
    load,
    deviceScaleFactor: 2,
  });
  const picture = await draw(({ scene }) => void scene.spawn({ image: 'four.png', position: [1.7, 1] }));
  assert.deepEqual([picture.width, picture.height], [800, 600]);
  assert.deepEqual(
    await page.$eval('canvas', (canvas) => [canvas.clientWidth, canvas.clientHeight]),
    [400, 300],
  );
  assert.deepEqual(picture.rows(0, 0, 5, 4), ['RRGG.', 'RRGG.', 'BBWW.', 'BBWW.']);
});

test('shapes are filled and outlined', async (t) => {
  const { draw } = await openGame(t, { size: [200, 40] });
  const picture = await draw(({ scene }) => {
    const corners = [
      [-15, -15],
      [15, -15],
      [15, 15],
    ];
    const shapes = [
      { size: [30, 20], fill: 'red', stroke: 'blue', strokeWidth: 2 },
      { kind: 'circle', radius: 15, fill: 'lime' },
      { kind: 'capsule', size: [36, 20] },
      { kind: 'polygon', points: corners, fill: 'yellow' },
      { kind: 'line', points: corners, fill: 'red', strokeWidth: 2 },
    ];
    shapes.forEach((Shape, i) => scene.spawn({ components: { Shape } }, { position: [20 + i * 40, 20] }));
  });
  assert.deepEqual(picture.rows(3, 20, 5, 1), ['.BBRR']);
  const letters = (...points) => points.map(([x, y]) => picture.letter(x, y)).join('');
  assert.equal(letters([60, 7], [47, 7]), 'G.');
  assert.equal(letters([84, 20], [94, 11], [83, 11]), 'WW.');
  assert.equal(letters([150, 10], [130, 30]), 'Y.');
  assert.equal(letters([180, 5], [194, 20], [185, 15], [180, 20]), 'RR..');
});

test('text is aligned, wrapped, and follows its changes', async (t) => {
  const { draw } = await openGame(t, { size: [200, 100] });
  const inkOf = (picture) => {
    const rows = picture.rows();
    const inked = rows.flatMap((row, y) => (/[^.]/.test(row) ? [{ y, row }] : []));
    return {
      left: Math.min(...inked.map(({ row }) => row.search(/[^.]/))),
      right: Math.max(...inked.map(({ row }) => row.replace(/\.+$/, '').length)),
      top: inked[0].y,
      bottom: inked.at(-1).y,
    };
  };
  const line = inkOf(
    await draw(({ scene }) => {
      const Text = { text: 'HHH HHH', size: 20, lineHeight: 1.5, font: 'No Such Font 2P, monospace' };
      scene.spawn({ components: { Text } }, { name: 'sign', position: [100, 50] });
    }),
  );
  assert.ok(Math.abs(line.left + line.right - 200) <= 3 && line.right - line.left > 70, JSON.stringify(line));
  assert.ok(line.top > 35 && line.bottom < 65, JSON.stringify(line));

  const block = inkOf(
    await draw(({ scene }) => {
      Object.assign(scene.find('sign').get('Text'), { width: 60, align: 'left', baseline: 'bottom' });
    }),
  );
  assert.ok(block.left >= 100 && block.right < 140, JSON.stringify(block));
  assert.equal(block.bottom, line.bottom - 15);
  assert.ok(block.top < 5, JSON.stringify(block));
});

test('a turned nine-slice has no seams, opaque or not', async (t) => {
  writeArt('plate.png', ['WWWWWW', 'WWWWWW', 'WWWWWW', 'WWWWWW', 'WWWWWW', 'WWWWWW']);
  const { draw } = await openGame(t, { size: [100, 100], pixelArt: false, load: ['plate.png'] });
  for (const opacity of [1, 0.5]) {
    const picture = await draw(({ scene }, opacity) => {
      scene.find('plate')?.destroy();
      const NineSlice = { left: 2, top: 2, right: 2, bottom: 2 };
      const components = { Sprite: { image: 'plate.png', size: [8, 8], opacity }, NineSlice };
      scene.spawn({ components }, { name: 'plate', position: [50, 50], rotation: 0.5, scale: [10, 10] });
    }, opacity);
    // The cuts are 20 px from the centre, and the edge is 40.
    let worst = 0;
    for (let y = 27; y < 73; y++)
      for (let x = 27; x < 73; x++) worst = Math.max(worst, Math.abs(picture.at(x, y)[0] - 255 * opacity));
    assert.ok(worst <= 2, `A pixel is off by ${worst}`);
    assert.equal(picture.letter(2, 2), '.');
  }
});
