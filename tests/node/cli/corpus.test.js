import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import { PNG } from 'pngjs';
import { orrery, reportsOn } from '../../support/command.js';
import { agreement, corpus, skip } from '../../support/corpus.js';
import { scratchFolder } from '../../support/scratch.js';

const listed = (name) => (skip ? [] : JSON.parse(readFileSync(join(corpus, name), 'utf8')));
const [maps, atlases] = [listed('index.json'), listed('atlases.json')];

test("check counts the tiles and objects of other people's maps", { skip }, async () => {
  const reports = await reportsOn(...maps.map(({ map }) => join(corpus, map)));
  assert.deepEqual(
    reports.map(({ tiles, objects, errors }, index) => [maps[index].map, tiles, objects, errors]),
    maps.map(({ map, tiles, objects }) => [map, tiles, objects, []]),
  );
});

test("check counts the frames of other people's atlases", { skip }, async () => {
  const reports = await reportsOn(...atlases.map(({ atlas }) => join(corpus, atlas)));
  assert.deepEqual(
    reports.map(({ frames, errors }, index) => [atlases[index].atlas, frames, errors]),
    atlases.map(({ atlas, frames }) => [atlas, frames, []]),
  );
});

test("render draws other people's maps as Tiled does", { skip }, async (t) => {
  const picture = join(scratchFolder(t), 'map.png');
  for (const { map, reference, origin, width, height } of maps.filter((entry) => entry.reference)) {
    await t.test(map, async (t) => {
      const region = `--region=${[...origin, width, height]}`;
      const { status, stderr } = await orrery(
        'render',
        join(corpus, map),
        '-o',
        picture,
        region,
        '--skip-objects',
      );
      assert.equal(status, 0, stderr);
      const [ours, theirs] = [picture, join(corpus, reference)].map((file) =>
        PNG.sync.read(readFileSync(file)),
      );
      assert.deepEqual([ours.width, ours.height], [width, height]);
      const share = agreement(ours, theirs);
      t.diagnostic(`${(100 * share).toFixed(2)}% of the pixels agree`);
      assert.ok(share >= 0.99, `Only ${(100 * share).toFixed(2)}% of the pixels agree.`);
    });
  }
});

test("other people's maps survive being saved as scenes", { skip }, async (t) => {
  const file = join(scratchFolder(t), 'scene.json');
  for (const { map } of maps) {
    const [first, second] = await Promise.all([createGame(), createGame()]);
    const text = (await first.loadScene(join(corpus, map), { name: 'level' })).serialize({ path: file });
    writeFileSync(file, text);
    assert.equal((await second.loadScene(file, { name: 'level' })).serialize(), text, map);
    assert.equal(second.hash(), first.hash(), map);
    for (const game of [first, second]) game.destroy();
  }
});

test(
  'every LDtk project of the corpus has its counts, and its levels look as the references do',
  { skip },
  async (t) => {
    const { ldtk } = JSON.parse(readFileSync(join(corpus, 'more-formats.json'), 'utf8'));
    const output = join(scratchFolder(t), 'level.png');
    for (const { project, levels, objects, references } of ldtk) {
      const [report] = await reportsOn(join(corpus, project));
      assert.deepEqual([report.errors, report.levels, report.objects], [[], levels, objects], project);
      for (const [level, reference] of Object.entries(references)) {
        const { stderr } = await orrery(
          'render',
          `${join(corpus, project)}#${level}`,
          '-o',
          output,
          '--skip-objects',
        );
        assert.equal(stderr, '');
        const share = agreement(
          ...[output, join(corpus, reference)].map((path) => PNG.sync.read(readFileSync(path))),
        );
        t.diagnostic(`${level}: ${share}`);
        assert.ok(share >= 0.99, `${project}#${level}: ${share}`);
      }
    }
  },
);
