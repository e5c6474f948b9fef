import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { applyChange, createGame, trackSources } from '../../../dist/orrery-dev.js';

/** `edit` replaces text in a file, and applies the change. */
export async function run(t, folder) {
  const url = pathToFileURL(`${folder}/`);
  const { default: options } = await import(new URL('game.js', url));
  // The development bundle has an engine of its own.
  const game = await createGame({ assets: url, ...options });
  t.after(() => game.destroy());
  trackSources(game, { folder: url, options });
  const edit = (path, from, to) => {
    const text = readFileSync(join(folder, path), 'latin1');
    assert.notEqual(text.replace(from, to), text);
    writeFileSync(join(folder, path), text.replace(from, to), 'latin1');
    return applyChange(game, { path, kind: 'changed', isModule: path === 'game.js' });
  };
  return { game, edit, folder };
}
