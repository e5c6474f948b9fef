import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { importScript } from '../../support/scripts.js';

const { flavourFromEnvironment } = await importScript('build/dist.ts');
const skip = flavourFromEnvironment() === 'quick' && 'a quick build is not minified';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url));
const gzipped = (path) => gzipSync(read(path), { level: 9 }).length;

test('the download is within 3% of the figures that the manual gives', { skip }, () => {
  const [, ...recorded] = /Gzipped they are ([\d.]+) kB and ([\d.]+) kB/.exec(read('docs/limits.md'));
  ['dist/orrery.js', 'dist/orrery.wasm'].forEach((path, index) => {
    const size = gzipped(path) / 1000;
    assert.ok(
      Math.abs(size / recorded[index] - 1) <= 0.03,
      `${path} is now ${size} kB: record that in docs/limits.md.`,
    );
  });
});

test('the source map leads from the minified script to the TypeScript', { skip }, () => {
  const text = 'it has no pixels';
  const lineWith = (lines) => lines.findIndex((line) => line.includes(text));
  const [built, source] = ['dist/orrery.js', 'web/host/image-checks.ts'].map((path) =>
    String(read(path)).split('\n'),
  );
  const line = lineWith(built);
  const entry = new SourceMap(JSON.parse(read('dist/orrery.js.map'))).findEntry(
    line,
    built[line].indexOf(text),
  );
  assert.deepEqual(
    [entry.originalSource, entry.originalLine],
    ['../web/host/image-checks.ts', lineWith(source)],
  );
});
