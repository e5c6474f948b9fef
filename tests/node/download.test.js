import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { importScript } from '../support/scripts.js';

const { flavourFromEnvironment } = await importScript('build/dist.ts');
const skip = flavourFromEnvironment() === 'quick' && 'a quick build is not minified';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const gzipped = (path) => gzipSync(read(path), { level: 9 }).length;

test("a page downloads less than Phaser's script, as the manual says", { skip }, () => {
  const ours = gzipped('dist/orrery.js') + gzipped('dist/orrery.wasm');
  const phaser = gzipped('node_modules/phaser/dist/phaser.min.js');
  assert.ok(ours < phaser, `Gzipped, the engine is ${ours} bytes and Phaser ${phaser}.`);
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
