import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importScript } from '../../support/scripts.js';

const { findCircles, findCrowdedFolders } = await importScript('lint/layout.ts');

const circlesIn = (texts, allowed = []) => findCircles(new Map(Object.entries(texts)), allowed);
const numbered = (count, pathOf) => Array.from({ length: count }, (_, index) => pathOf(index));

test('two ways to one file are no circle', () => {
  const texts = {
    'web/a.ts': "import './b.js'; import './c.js'; import 'react';",
    'web/b.ts': "import './c.js';",
    'web/c.ts': "// import './a.js';",
  };
  assert.deepEqual(circlesIn(texts), []);
});

test('a circle is reported once with its files, whatever kind of import closes it', () => {
  const imports = [
    "import { a } from '../index.js';",
    "import type { A } from '../index.js';",
    "export * from '../index.js';",
    "type A = import('../index.js').A;",
    "await import('../index.js');",
    "import { a } from 'orrery2d';",
  ];
  for (const text of imports) {
    const texts = {
      'web/index.ts': "import './b.js';",
      'web/b.tsx': "import './x/c.js';",
      'web/x/c.ts': text,
    };
    assert.deepEqual(
      circlesIn(texts),
      ['web/index.ts: a circle of imports: web/index.ts → web/b.tsx → web/x/c.ts → web/index.ts'],
      text,
    );
  }
});

test('the listed files may import each other, but no other file may join them', () => {
  const allowed = ['web/a.ts', 'web/b.ts'];
  const texts = { 'web/a.ts': "import './b.js';", 'web/b.ts': "import './a.js'; import './c.js';" };
  assert.deepEqual(circlesIn({ ...texts, 'web/c.ts': '', 'web/d.ts': "import './a.js';" }, allowed), []);
  assert.deepEqual(circlesIn({ ...texts, 'web/c.ts': "import './b.js';" }, allowed), [
    'web/c.ts: a circle of imports: web/c.ts → web/b.ts → web/c.ts',
  ]);
});

test('a folder may have 25 units, where a header and its source are one', () => {
  const full = numbered(25, (index) => [`src/a/f${index}.h`, `src/a/f${index}.cpp`]).flat();
  assert.deepEqual(findCrowdedFolders([...full, 'src/a/inner/g.h', 'src/b/g.h']), []);
  assert.deepEqual(findCrowdedFolders([...full, 'src/a/g.h']), [
    'src/a: 26 units, and a folder may have 25. Split it by job.',
  ]);
});

test('fixtures and the corpora of fuzzers are not counted, but the fuzzers are', () => {
  const crowded = (folder) => findCrowdedFolders(numbered(30, (index) => `${folder}/f${index}.cpp`)).length;
  assert.deepEqual(['tests/fixtures/maps', 'tests/fuzz/map', 'tests/fuzz'].map(crowded), [0, 0, 1]);
});
