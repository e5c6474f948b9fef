import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createGame } from 'orrery2d';
import ts from 'typescript';
import { orrery } from '../../support/command.js';
import { open } from '../../support/games.js';
import { manualPages, samplesOf } from '../../support/manual.js';
import { needsTypes } from '../../support/package.js';
import { scratchFolder } from '../../support/scratch.js';
import { importScript } from '../../support/scripts.js';

const { root } = await importScript('support/paths.ts');
const samples = manualPages.flatMap(samplesOf);
const inLanguages = (...languages) => samples.filter(({ language }) => languages.includes(language));
const placeOf = ({ page, line }, offset = 0) => `${page}:${line + offset}`;
const scripts = ['js', 'jsx', 'ts', 'tsx'];

test('every sample is in a language that is checked, or is not JavaScript or JSON', () => {
  // The tutorial's test applies the diffs.
  const isKnown = ({ page, language }) =>
    [...scripts, 'json', 'jsonc', 'sh', 'cpp', 'html', ''].includes(language) ||
    (language === 'diff' && page === 'docs/tutorial.md');
  assert.deepEqual(
    samples.filter((sample) => !isKnown(sample)).map((sample) => placeOf(sample)),
    [],
  );
});

/** The faults of each of these samples, compiled together. They may import files of the reader's own. */
function typeFaults(all) {
  const folder = join(root, 'tests/fixtures/manual').replaceAll('\\', '/');
  const files = new Map(all.map((sample, index) => [`${folder}/sample-${index}.${sample.language}`, sample]));
  const options = {
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2023,
    jsx: ts.JsxEmit.ReactJSX,
    types: ['node'],
    checkJs: true,
    allowJs: true,
    skipLibCheck: true,
    // As in a text editor, JavaScript need not annotate its parameters or prove that `find` found something.
    noImplicitAny: false,
    strictNullChecks: false,
  };
  const host = ts.createCompilerHost(options);
  // Nor need it narrow data whose shape only the reader knows, such as a message's.
  const loosen = (path, text) =>
    path.includes('/dist/types/') ? text?.replace(/(?<=: |, |<)unknown\b/g, 'any') : text;
  host.readFile = (path) => files.get(path)?.text ?? loosen(path, ts.sys.readFile(path));
  const program = ts.createProgram([...files.keys(), `${folder}/prelude.d.ts`], options, host);
  return [...files].flatMap(([path, sample]) => {
    const source = program.getSourceFile(path);
    return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)]
      .map(({ start, messageText }) => ({
        place: placeOf(sample, source.getLineAndCharacterOfPosition(start).line + 1),
        message: ts.flattenDiagnosticMessageText(messageText, ' '),
      }))
      .filter(({ message }) => !message.startsWith("Cannot find module '."))
      .map(({ place, message }) => `${place}: ${message}`);
  });
}

test('the scripts agree with the type declarations', needsTypes, () => {
  const wrong = { page: 'wrong.md', line: 1, language: 'js', text: "hero.get('Body').velocty = [0, 0];" };
  // What that page declares would hold for every sample that is compiled with it.
  const declares = ({ page }) => page === 'docs/typescript.md';
  const all = inLanguages(...scripts);
  const [planted, ...faults] = typeFaults([wrong, ...all.filter((sample) => !declares(sample))]);
  faults.push(...typeFaults(all.filter(declares)));
  assert.match(planted, /^wrong\.md:2: Property 'velocty' does not exist/);
  assert.deepEqual(faults, []);
});

test('the JSON parses, and the engine loads what is in one of its formats', async (t) => {
  const image = readFileSync(join(root, 'scenes/hello/space.png'));
  for (const sample of inLanguages('json', 'jsonc').filter(({ file }) => !file)) {
    await t.test(placeOf(sample), async (t) => {
      const game = await open(t);
      game.defineComponent('Fuse', { fields: { delay: { type: 'duration' }, hits: 1 } });
      if (sample.language === 'jsonc') return game.define(sample.text);

      const { format, image: sheet } = JSON.parse(sample.text);
      game.assets.supply('levels/sample.json', sample.text);
      for (const path of ['art/hero.png', `levels/${sheet}`]) game.assets.supply(path, image);
      game.define({ Mine: { components: ['Body', 'Fuse'] } });
      if (format === 'orrery-scene') await game.loadScene('levels/sample.json');
      else if (sheet) assert.ok(!('image' in (await game.assets.load('levels/sample.json'))), 'plain JSON');
    });
  }
});

test('the command lines name scripts, commands and options that exist', async () => {
  const { scripts: known } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const text = inLanguages('sh')
    .map((sample) => sample.text)
    .join('\n');
  for (const [, name] of text.matchAll(/^npm run (\w+)/gm)) assert.ok(name in known, name);
  for (const [line, command, rest] of text.matchAll(/(?:orrery2d|cli\.js) (\w+)(.*)/g)) {
    const { status, stdout } = await orrery(command, '--help');
    assert.equal(status, 0, line);
    for (const [option] of rest.matchAll(/(?<= )--?[a-z][\w-]*/g)) assert.ok(stdout.includes(option), line);
  }
});

test("the README's game plays as its test says", async (t) => {
  const [game, check] = samplesOf('README.md').filter(({ language }) => language === 'js');
  const folder = scratchFolder(t, { 'game.mjs': game.text });
  const { default: myGame } = await import(pathToFileURL(join(folder, 'game.mjs')).href);
  const AsyncFunction = (async () => {}).constructor;
  assert.match(check.text, /assert\./);
  await new AsyncFunction('createGame', 'myGame', 'assert', check.text)(createGame, myGame, assert);
});
