import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import { manualPages, tokensOf } from '../../support/manual.js';
import { importScript } from '../../support/scripts.js';

const { filesUnder, root } = await importScript('support/paths.ts');

/** As GitHub makes them. */
const anchorsOf = (page) =>
  tokensOf(page)
    .filter(({ type }) => type === 'heading')
    .map(({ text }) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

const linksOf = (page) =>
  tokensOf(page)
    .filter(({ type, href }) => ['link', 'image'].includes(type) && !/^[a-z]+:/.test(href))
    .map(({ href }) => {
      const [path, anchor] = href.split('#');
      return { page, href, anchor, target: path ? posix.join(posix.dirname(page), path) : page };
    });

test('every link of the manual and the examples leads to a file, and to a heading that it has', () => {
  const links = [...manualPages, ...filesUnder('scenes', /\.md$/)].flatMap(linksOf);
  const anchors = new Map(manualPages.map((page) => [page, anchorsOf(page)]));
  const broken = links.filter(
    ({ target, anchor }) =>
      !existsSync(join(root, target)) || (anchor && !anchors.get(target)?.includes(anchor)),
  );
  assert.ok(links.length > 100);
  assert.deepEqual(
    broken.map(({ page, href }) => `${page}: ${href}`),
    [],
  );
});

test('the README links to every page', () => {
  const linked = ['README.md', ...linksOf('README.md').map(({ target }) => target)];
  assert.deepEqual(
    manualPages.filter((path) => !linked.includes(path)),
    [],
  );
});
