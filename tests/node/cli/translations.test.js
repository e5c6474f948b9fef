import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { test } from 'node:test';
import { orrery } from '../../support/command.js';
import { scratchFolder } from '../../support/scratch.js';

const game = `export default {
  assets: new URL('.', import.meta.url),
  async setup(game) {
    await game.ui.loadLanguages({ en: null, fr: 'fr.json', pl: 'pl.json' });
    await game.ui.loadTheme('wood', 'wood.json');
    game.states.define('title', { ui: { menu: [{ button: 'Play' }, { button: 'Quit' }, '{score}'] } });
  },
};`;

const coins = { one: '{count} a', other: '{count} b' };
const files = {
  'package.json': { type: 'module' },
  'game.js': game,
  'fr.json': { Play: 'Jouer', coins: { ...coins, many: '{count} c' } },
  'pl.json': { Play: 'Graj', Quit: 'Wyjdź', coins },
  'wood.json': { extends: 'light' },
};

test('check lists the texts and plural forms that each language lacks', async (t) => {
  const { status, stdout } = await orrery('check', scratchFolder(t, files), '--json');
  const found = JSON.parse(stdout).map(({ file, kind, warnings }) => [
    basename(file),
    kind,
    ...warnings.map(({ message }) => message),
  ]);
  assert.equal(status, 0);
  assert.deepEqual(found.sort(), [
    ['fr.json', 'language', '"Quit" has no translation into "fr".'],
    ['pl.json', 'language', '"coins" lacks plural forms that "pl" has: few, many.'],
    ['wood.json', 'theme'],
  ]);
});

for (const [file, content, cause] of [
  ['fr.json', '{\n"Play": "[b]Jouer"}', /fr\.json:2:\d+: error: .*\[b\] has no \[\/b\]/],
  ['wood.json', '{\n"stiles": {}}', /wood\.json:2:\d+: error: .*Did you mean "styles"/],
]) {
  test(`check names the line of a fault in ${file}`, async (t) => {
    const { status, stderr } = await orrery('check', scratchFolder(t, { ...files, [file]: content }));
    assert.match(stderr, cause);
    assert.equal(status, 1);
  });
}
