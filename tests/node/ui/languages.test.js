import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engineError, open } from '../../support/games.js';
import { uiGame } from '../../support/ui/widgets.js';

async function frenchGame(t, file) {
  const { game, ui } = await uiGame(t);
  game.assets.supply('fr.json', file);
  await ui.loadLanguages({ en: null, fr: 'fr.json' });
  game.settings.set('language', 'fr');
  return ui;
}

test('a text that starts with a dollar sign is translated', async (t) => {
  const ui = await frenchGame(t, '{ "$comment": 1, "${price}": "{price} $", "$5 off": "5 $ de moins" }');
  assert.deepEqual([ui.translate('${price}', { price: 3 }), ui.translate('$5 off')], ['3 $', '5 $ de moins']);
});

test('plural forms that a translator has left empty fall back', async (t) => {
  const file = { coins: { one: '', other: '' }, gems: { one: '', other: 'gemmes' } };
  const ui = await frenchGame(t, JSON.stringify(file));
  assert.deepEqual(
    Object.keys(file).map((key) => ui.translate(key, { count: 1 })),
    ['coins', 'gemmes'],
  );
});

test('plural forms with a stray key are refused with its place', async (t) => {
  await assert.rejects(
    frenchGame(t, '{ "coins": {\n"one": "a", "other": "b",\n"=0": "c" } }'),
    engineError('UNKNOWN_KEY', /"coins" have the unknown key "=0"/, { line: 3 }),
  );
});

test("a choice among players' names can be left untranslated", async (t) => {
  const ui = await frenchGame(t, '{ "Back": "Retour" }');
  ui.add({ column: [true, false].map((translate) => ({ choice: '', options: ['Back'], translate })) });
  assert.deepEqual(
    ui.describe().map(({ value }) => value),
    ['Retour', 'Back'],
  );
});

test("a player's language leads to its nearest form, by script first", async (t) => {
  const tags = ['en', 'zh', 'zh-Hant', 'pt-BR', 'pt'];
  const setup = (game) => game.ui.loadLanguages(Object.fromEntries(tags.map((tag) => [tag, null])));
  for (const [wish, expected] of Object.entries({ 'zh-TW': 'zh-Hant', 'zh-CN': 'zh', 'pt-PT': 'pt' })) {
    // A recording is the one way to give a headless game a player's stored choice.
    const other = await open(t, { record: true, setup });
    await other.replay({ ...other.recording(), settings: JSON.stringify({ language: wish }) });
    assert.equal(other.settings.get('language'), expected);
  }
});
