import assert from 'node:assert/strict';
import { chmodSync, existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, openEditor } from '../../support/editor.js';
import { scratchFolder } from '../../support/scratch.js';

const star = readFileSync(new URL('../../../web/cli/templates/content/art/star.png', import.meta.url));

/** The editor, beside a folder of the user's own `files`. */
async function openBeside(t, files) {
  const [editor, desktop] = [await openEditor(t), scratchFolder(t, files)];
  const { page, root } = editor;
  const devtools = await page.context().newCDPSession(page);
  const onDesktop = (names) => names.map((name) => join(desktop, name));
  /** As from a file manager. Gives the function that lets go. */
  const hold = async (target, ...names) => {
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    const data = { items: [], files: onDesktop(names), dragOperationsMask: 1 };
    const send = (type) =>
      devtools.send('Input.dispatchDragEvent', { type, data, x: x + width / 2, y: y + height / 2 });
    for (const type of ['dragEnter', 'dragOver']) await send(type);
    return () => send('drop');
  };
  return {
    ...editor,
    desktop,
    hold,
    bytes: (path) => readFileSync(join(root, path)),
    list: (folder) => readdirSync(join(root, folder)).sort(),
    async choose(...names) {
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        editor.button('Import files').click(),
      ]);
      await chooser.setFiles(onDesktop(names));
    },
  };
}

test('files and folders that are dropped on Assets land where they are dropped, and can be used', async (t) => {
  const many = Array.from({ length: 120 }, (_, index) => [`pack/deep/${index}.txt`, `${index}`]);
  const files = { 'gem é#1.png': star, 'empty.txt': '', 'pack/.DS_Store': '', ...Object.fromEntries(many) };
  const editor = await openBeside(t, files);
  const { page, tile } = editor;

  const drop = await editor.hold(tile('art'), 'gem é#1.png', 'empty.txt');
  await page.getByText('Import into art').waitFor();
  await drop();
  await page.getByText('Imported 2 files into art.').waitFor();
  assert.deepEqual([editor.bytes('art/gem é#1.png'), editor.read('art/empty.txt')], [star, '']);
  assert.equal(await page.getByText('Import into').count(), 0);
  await tile('gem é#1.png').dblclick();
  await editor.row('gem é#1').waitFor();
  await editor.save();
  const gem = editor.entities().find(({ name }) => name === 'gem é#1');
  assert.equal(gem.components.Sprite.image, 'art/gem é#1.png');

  await (
    await editor.hold(tile('hero.png'), 'pack')
  )();
  await page.getByText('Imported 120 files into art.').waitFor();
  assert.deepEqual([editor.list('art/pack'), editor.read('art/pack/deep/119.txt')], [['deep'], '119']);
});

test('a file that is held over the rest of the editor is refused, so that the browser does not open it', async (t) => {
  const editor = await openBeside(t, { 'gem.png': star });
  await editor.page.evaluate(() =>
    addEventListener(
      'dragover',
      (event) => (window.drag = [event.defaultPrevented, event.dataTransfer.dropEffect]),
    ),
  );
  await editor.hold(editor.panel('Inspector'), 'gem.png');
  await eventually(() => editor.page.evaluate(() => window.drag), [true, 'none']);
});

test('an import replaces a file only when it is told to', async (t) => {
  const editor = await openBeside(t, { 'hero.png': star, 'new.png': star });
  const { page, button } = editor;
  const hero = editor.bytes('art/hero.png');
  await editor.folder('art');

  await editor.choose('hero.png', 'new.png');
  await page.getByRole('dialog', { name: 'art/hero.png exists already' }).waitFor();
  await button('Cancel').click();
  await page.getByText('Imported art/new.png.').waitFor();
  assert.deepEqual(editor.list('art'), ['hero.png', 'new.png', 'star.png', 'tiles.png']);
  for (const name of ['hero 2.png', 'hero 3.png']) {
    await editor.choose('hero.png');
    await button('Keep both').click();
    await editor.tile(name).waitFor();
    assert.deepEqual([editor.bytes('art/hero.png'), editor.bytes(`art/${name}`)], [hero, star]);
  }
  await editor.choose('hero.png', 'new.png');
  await page
    .getByRole('dialog', { name: '2 files exist already' })
    .getByText('art/hero.png, art/new.png')
    .waitFor();
  await button('Replace').click();
  await page.getByText('Imported 2 files into art.').waitFor();
  assert.deepEqual(editor.bytes('art/hero.png'), star);
});

test('a file that cannot be imported is named with the reason, and the others still are', async (t) => {
  const names = ['.env', 'huge.wav', 'art', 'README.md', 'large.wav'];
  const editor = await openBeside(t, Object.fromEntries(names.map((name) => [name, 'x'])));
  const { page } = editor;
  truncateSync(join(editor.desktop, 'huge.wav'), 50_000_001);
  truncateSync(join(editor.desktop, 'large.wav'), 50_000_000);
  chmodSync(join(editor.root, 'README.md'), 0o444);

  await editor.choose(...names);
  await page.getByText('4 files were not imported.').waitFor();
  assert.equal(editor.bytes('large.wav').length, 50_000_000);
  assert.equal(existsSync(join(editor.root, 'huge.wav')), false);
  await editor.tab('Console');
  for (const message of [
    '.env was not imported. ".env" is hidden',
    'huge.wav was not imported. It is over 50 MB.',
    'art was not imported. "art" is not a file.',
    'README.md was not imported. "README.md" is read-only.',
  ])
    await editor.panel('Console').getByText(message).waitFor();
});
