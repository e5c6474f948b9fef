import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import { importScript } from '../../support/scripts.js';

const { Folder } = await importScript('../web/cli/server/folder.ts');
const { answerCall } = await importScript('../web/cli/server/calls.ts');
const { performOn } = await importScript('../web/editor/project/operations.ts');

function folderWith(t, files) {
  const root = mkdtempSync(join(tmpdir(), 'orrery-operations-'));
  t.after(() => rmSync(root, { recursive: true }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), contents);
  }
  const folder = new Folder(root);
  const rewrite = async (path, change) => {
    const [file] = await folder.readFiles([path]);
    return { type: 'rewrite', path, ...file, text: change(file.text) };
  };
  const tree = async () => (await folder.listTree()).map(({ path }) => path);
  return { root, folder, rewrite, tree, bytes: (path) => readFileSync(join(root, path)) };
}

test('a file is rewritten in its own encoding', async (t) => {
  const saved = {
    plain: (text) => Buffer.from(text),
    bom: (text) => Buffer.from(`\uFEFF${text}`),
    little: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    big: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
    windows: (text) => Buffer.from(text, 'latin1'),
  };
  const files = Object.fromEntries(
    Object.entries(saved).map(([name, save]) => [name, save('café\r\n"a.png"\r\n')]),
  );
  const { folder, rewrite, bytes } = folderWith(t, files);
  for (const [name, save] of Object.entries(saved)) {
    const versions = await folder.perform([await rewrite(name, (text) => text.replace('a.png', 'ü.png'))]);
    assert.deepEqual(bytes(name), save('café\r\n"ü.png"\r\n'), name);
    assert.deepEqual(versions, { [name]: (await folder.readFile(name)).version });
  }
  await assert.rejects(
    folder.perform([await rewrite('windows', () => '猫')]),
    /Windows-1252, which has no "猫"/,
  );
  assert.deepEqual(await folder.readFiles(['none', '../out']), [null, null]);
});

test('if one operation fails, those before it are taken back', async (t) => {
  const { root, folder, rewrite, tree, bytes } = folderWith(t, {
    'art/a.png': 'A',
    one: 'a',
    two: 'a',
    three: 'a',
  });
  const start = [
    { type: 'makeFolder', path: 'new' },
    { type: 'move', from: 'art', to: 'new/art' },
    { type: 'trash', path: 'three', slot: 's' },
    await rewrite('one', () => 'b'),
  ];
  const [before, last] = [await tree(), await rewrite('two', () => 'b')];
  const refuses = async (operation, code) => {
    await assert.rejects(folder.perform([...start, operation]), { code, message: /Nothing was changed\.$/ });
    assert.deepEqual([await tree(), `${bytes('one')}${bytes('two')}`], [before, 'aa']);
  };
  await refuses({ ...last, version: 'older' }, 'CONFLICT');
  await refuses({ type: 'move', from: 'one', to: 'two' }, 'CONFLICT');
  await refuses({ type: 'restore', path: '../out', slot: 's' }, 'FORBIDDEN');
  chmodSync(join(root, 'two'), 0o444);
  await refuses(last, 'FORBIDDEN');
});

test('the trash gives a folder back whole, and never over another', async (t) => {
  const { root, folder, tree } = folderWith(t, { 'art/a.png': 'A', 'art/.keep': '' });
  const [trash, restore] = ['trash', 'restore'].map((type) => [{ type, path: 'art', slot: 's' }]);
  await folder.perform(trash);
  assert.deepEqual(await tree(), []);
  await folder.saveFile('art', '');
  await assert.rejects(folder.perform(restore), { code: 'CONFLICT' });
  await folder.remove('art');
  await folder.perform([...restore, { type: 'removeFolder', path: 'art' }]);
  assert.deepEqual(readdirSync(join(root, 'art')), ['.keep', 'a.png']);
});

test('a call with an operation that is malformed does nothing', async (t) => {
  const { folder, tree } = folderWith(t, { a: '' });
  const statusOf = async (operation) => {
    const body = JSON.stringify({
      method: 'perform',
      args: [[{ type: 'makeFolder', path: 'new' }, operation]],
    });
    return (await answerCall(Object.assign(Readable.from([Buffer.from(body)]), { headers: {} }), folder))
      .status;
  };
  for (const operation of [
    null,
    { type: 'burn', path: 'a' },
    { type: 'trash', path: 'a', slot: '..' },
    { type: 'rewrite', path: 'a', text: '', encoding: 'utf-8' },
  ])
    assert.equal(await statusOf(operation), 400);
  assert.deepEqual(await tree(), ['a']);
  assert.equal(await statusOf({ type: 'move', from: 'a', to: 'new/a' }), 200);
});

test("a built game's folders move and come back from the trash with all that they hold", () => {
  const memory = {
    files: new Map([
      ['a/x.json', 'X'],
      ['y.json', 'Y'],
    ]),
    folders: new Set(['a/empty']),
    trash: new Map(),
    versionOf: (text) => text,
  };
  const after = (operation) => {
    performOn(memory, operation);
    return [...[...memory.files].flatMap(([path, text]) => (text === null ? [] : path)), ...memory.folders];
  };
  assert.deepEqual(after({ type: 'move', from: 'a', to: 'b' }), ['y.json', 'b/x.json', 'b/empty']);
  assert.deepEqual(after({ type: 'trash', path: 'b', slot: 's' }), ['y.json']);
  assert.deepEqual(after({ type: 'restore', path: 'b', slot: 's' }), ['y.json', 'b/x.json', 'b/empty']);
  assert.throws(() => after({ type: 'move', from: 'y.json', to: 'b/x.json' }), { code: 'CONFLICT' });
});
