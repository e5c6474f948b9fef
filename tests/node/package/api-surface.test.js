import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { needsTypes } from '../../support/package.js';
import { importScript } from '../../support/scripts.js';

const { describeSurface, snapshotFile } = await importScript('lint/api-surface.ts');

test(
  'the public types are those of the snapshot; after a change that is meant, run npm run api',
  needsTypes,
  () => {
    assert.deepEqual(describeSurface().split('\n'), readFileSync(snapshotFile, 'utf8').split(/\r?\n/));
  },
);

test('no public type is any', needsTypes, () => {
  assert.deepEqual(describeSurface().match(/.*(?<!["'])\bany\b(?!["':?(]).*/g), null);
});
