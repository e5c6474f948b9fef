import assert from 'node:assert/strict';
import { describe, before, test } from 'node:test';
import { read } from '../../support/manual.js';
import { needsTypes } from '../../support/package.js';
import { importScript } from '../../support/scripts.js';

const { filesUnder } = await importScript('support/paths.ts');

describe('the reference', needsTypes, () => {
  let reference, pages;
  before(async () => {
    const { readReference, referencePages } = await importScript('docs/reference.ts');
    reference = await readReference();
    pages = referencePages(reference);
  });

  test('is up to date; if not, run npm run docs', () => {
    for (const [path, text] of Object.entries(pages))
      assert.deepEqual(read(path).split('\n'), text.split('\n'), `${path} is stale: run npm run docs.`);
  });

  test('has words for every export, built-in component and field', () => {
    const { entries, components } = reference;
    const all = [
      ...entries.flatMap(({ declared }) => declared),
      ...components.flatMap((component) => [component, ...component.fields]),
    ];
    const names = all.map(({ name }) => name);
    for (const name of ['createGame', 'stepUntil', 'definePanel', 'Body', 'restitution'])
      assert.ok(names.includes(name), name);
    assert.deepEqual(
      all.filter(({ doc }) => !doc).map(({ name }) => name),
      [],
    );
  });

  test('lists the error codes that the engine can throw, and no others', () => {
    const scripts = ['bridge', 'runtime', 'modules', 'canvas', 'host', 'net', 'testing']
      .flatMap((module) => filesUnder(`web/${module}`, /\.ts$/))
      // The codes there are a relay's.
      .filter((path) => !path.includes('net/transport'));
    const source = ['src/core/base/diagnostics.h', ...scripts].map(read).join('\n');
    const thrown = source.matchAll(
      /(?:(?:EngineError|fail)\(\s*'|X\(\w+, "|'(?=[A-Z]+_[A-Z]))([A-Z_]+)['"]/g,
    );
    assert.deepEqual(
      reference.errorCodes.map(({ name }) => name).sort(),
      [...new Set([...thrown].map(([, name]) => name))].sort(),
    );
  });
});
