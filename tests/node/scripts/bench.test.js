import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importScript } from '../../support/scripts.js';

const { checkPictures } = await importScript('bench/checks.ts');
const { details, summary } = await importScript('bench/report.ts');
const { scenes } = await importScript('bench/scenes.ts');

const rowsOf = (table) => table.split('\n').slice(2);

test('the benchmark judges each target by the fastest of its rivals, and says which are missed', () => {
  const timings = new Map([
    [
      'Orrery',
      [
        [1, 2, 9],
        [3, 2, 3],
      ],
    ],
    ['Orrery with only the 1%', [[1]]],
    ['Phaser', [[30]]],
    ['Kontra', [[22]]],
    ['Hand-written loop', [[5]]],
  ]);
  const results = [{ scene: { ...scenes.still, title: 'Still' }, timings }];
  assert.deepEqual(rowsOf(summary(results, [])), [
    '| Still | 2.00 | 22.0 (Kontra) | 10× the speed of the fastest engine | 11.00× | met |',
    '|  | 2.00 | 1.00 (Orrery with only the 1%) | within 1.5× of Orrery with only the 1% | 2.00× | **missed** |',
  ]);
  assert.equal(rowsOf(details(results))[0], '| Still | Orrery | 2.00 | 9.00 | 2.00 to 3.00 | 6 |');
});

test('the benchmark refuses a picture that is wrong or has not moved', () => {
  const pictures = (own, expected) =>
    new Map([
      ['Orrery', Uint8Array.of(own, 0, 0, 255)],
      ['Hand-written loop', Uint8Array.of(expected, 0, 0, 255)],
    ]);
  checkPictures(scenes.upright, pictures(102, 100), pictures(0, 0));
  assert.throws(() => checkPictures(scenes.upright, pictures(103, 100)), /Orrery did not draw.*100\.00%/);
  assert.throws(() => checkPictures(scenes.upright, pictures(100, 100), pictures(100, 0)), /not moving/);
  assert.throws(() => checkPictures(scenes.particles, pictures(80, 100)), /0\.80 times as bright/);
});
