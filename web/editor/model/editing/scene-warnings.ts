// What is wrong with the open scene, though the editor can show it.

import type { EngineError } from '../../../bridge/errors.js';
import { missingTileLayers } from '../../../tooling/document/missing-tile-layers.js';
import type { SceneDocument } from '../../../tooling/document/scene-document.js';
import { log, logError } from '../log.js';
import { banners, setBanner } from '../notices.js';
import type { Stage } from '../stage.js';
import { editStage, isPlaying, opened, select } from '../state.js';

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
