// What is wrong with the open scene, though the editor can show it.

import type { EngineError } from '../../../bridge/errors.js';
import { eraseLackingTiles, lackingTiles } from '../../../tooling/document/lacking-tiles.js';
import { missingTileLayers } from '../../../tooling/document/missing-tile-layers.js';
import type { SceneDocument } from '../../../tooling/document/scene-document.js';
import { log, logError } from '../log.js';
import { banners, setBanner } from '../notices.js';
import type { Stage } from '../stage.js';
import { editStage, isPlaying, opened, select } from '../state.js';
import { withoutFlips } from '../tiles/stamps.js';
import { edit, isGestureOpen } from './editing.js';

const maxRefusals = 3;

/** Keeps a banner up for as long as the game would refuse the file. */
export function warnOfInvalidValues(): void {
  const { document, title = '' } = opened.get() ?? {};
  const [names, refusals] = [document?.faults.unknownNames() ?? [], document?.faults.refusals() ?? []];
  if (names.length + refusals.length === 0) {
    setBanner('invalid values');
    return;
  }
  const sentences = [
    names.length > 0 && `It uses what the game does not define: ${names.join(', ')}.`,
    ...refusals.slice(0, maxRefusals),
    refusals.length > maxRefusals && `${refusals.length - maxRefusals} more values are refused.`,
    'The data is kept until you change it, and Play leaves it out.',
  ];
  const faults = sentences.filter(Boolean).join(' ');
  // With unsaved edits, the lines are not those of the file.
  const line = document?.isDirty ? undefined : document?.faults.lineOfFirstFault();
  const text = `The game cannot load ${title} as it is${line ? `, and stops at line ${line}` : ''}. ${faults}`;
  const shown = banners.get().get('invalid values')?.text;
  if (shown === text) return;
  const showNext = (): void => {
    if (!isPlaying()) select(opened.get()?.document?.faults.invalidNodes().slice(0, 1) ?? []);
  };
  if (!shown?.endsWith(faults)) log('warning', text);
  setBanner('invalid values', { level: 'warning', text, actions: [{ label: 'Show me', run: showNext }] });
}

/** Keeps a banner up while a map lacks a layer that the scene shows, as after that was renamed in Tiled. */
export async function warnOfMissingTileLayers(): Promise<void> {
  await editStage.get()?.tree.runtime.resources.background.settle();
  const tree = editStage.get()?.tree;
  const scene = tree?.as('scene', opened.get()?.scene ?? 0);
  const text = tree && scene ? missingTileLayers(tree.runtime, scene).slice(0, maxRefusals).join(' ') : '';
  if (text !== (banners.get().get('tiles')?.text ?? ''))
    setBanner('tiles', text ? { level: 'warning', text } : undefined);
}

const maxTilesNamed = 5;

/** Keeps a banner up while a map has tiles that its sheet lacks, be it through an edit or a change on disk. */
export async function warnOfLackingTiles(): Promise<void> {
  await editStage.get()?.tree.runtime.resources.background.settle();
  // A banner that came or went would move the scene under the pointer.
  if (isGestureOpen()) return;
  const [tree, { document, title = '' } = {}] = [editStage.get()?.tree, opened.get()];
  const maps = tree && document ? lackingTiles(tree, document) : [];
  const [first] = maps;
  if (!tree || !first) {
    setBanner('lacking tiles');
    return;
  }
  const gids = [...new Set(first.gids.map(withoutFlips))].sort((a, b) => a - b);
  const named = `${gids.slice(0, maxTilesNamed).join(', ')}${gids.length > maxTilesNamed ? '…' : ''}`;
  const others = maps.length > 1 ? `, and is one of ${maps.length} such maps` : '';
  const text = `The game cannot load ${title}: "${tree.label(first.id)}" has tiles that its sheet lacks (${named})${others}. Give it back its sheet and tile size, or erase them.`;
  const erase = (): void => {
    if (isPlaying()) throw new Error('Stop playing to erase tiles.');
    edit('Erase lacking tiles', () => maps.forEach((map) => eraseLackingTiles(tree, map)));
  };
  const actions = [
    { label: 'Show me', run: () => !isPlaying() && select([first.id]) },
    { label: 'Erase those tiles', run: erase },
  ];
  setBanner('lacking tiles', { level: 'warning', text, actions });
}

const checking = new WeakSet<SceneDocument>();

/**
 * Logs an error of the edited game. That game gets the scene as one line of JSON, so a failed load is tried
 * again from the file's own text to find its line.
 */
export function logEditingError(error: EngineError, stage: Stage): void {
  const { document } = opened.get() ?? {};
  const asker = /\n {2}asked for by (.*):1:\d+$/.exec(error.message)?.[1];
  if (!document || (asker !== '' && asker !== document.path)) {
    logError(error, stage);
  } else if (!checking.has(document)) {
    checking.add(document);
    void document.faults
      .loadFailures()
      .catch(() => [error])
      .then((failures) => {
        checking.delete(document);
        for (const failure of failures) logError(failure, stage);
      });
  }
}
