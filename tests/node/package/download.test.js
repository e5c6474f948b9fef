import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { test } from 'node:test';
import { importScript } from '../../support/scripts.js';

const { flavourFromEnvironment } = await importScript('build/dist.ts');
const { measureDownloads } = await importScript('build/downloads.ts');
const skip = flavourFromEnvironment() === 'quick' && 'a quick build is not minified';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url));

test('each download is within 3% of the figure that the manual gives', { skip }, () => {
  const rows = String(read('docs/modules.md')).matchAll(/^\| `(\S+\.wasm)` \|.*?\| (\d+) kB/gm);
  const recorded = new Map([...rows].map(([, wasm, kilobytes]) => [wasm, Number(kilobytes)]));
  const measured = measureDownloads();
  assert.deepEqual(
    measured.map(({ wasm }) => wasm),
    [...recorded.keys()],
  );
  for (const { wasm, kilobytes } of measured) {
    const change = Math.abs(kilobytes / recorded.get(wasm) - 1);
    assert.ok(change <= 0.03, `With ${wasm} it is now ${kilobytes} kB: record that in docs/modules.md.`);
  }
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
