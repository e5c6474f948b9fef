// In a built game, a player's edits stay in the browser and travel as one file.

import { ensureString } from 'ensure-string';
import { reasonOf } from '../../../bridge/errors.js';
import { download } from '../../download.js';
import type { Edits } from '../../project/edits.js';
import { readModFile } from '../../project/mod-file.js';
import type { Mods } from '../../project/project.js';
import { chooseFiles } from '../files/local-files.js';
import { log } from '../log.js';
import { faultOfMod } from './mod-check.js';
import { ask, setBanner, toast } from '../notices.js';
import { inTurn } from '../files/open-file.js';
import { stop } from '../play/play.js';
import { revert, save } from '../files/file-commands.js';
import { finishTyping, opened, project } from '../state.js';

export async function exportMod(mods: Mods): Promise<void> {
  finishTyping();
  if (opened.get()?.document?.isDirty && !(await save())) return;
  if ((await mods.edited()).length === 0) {
    toast({ level: 'warning', text: 'You have saved no edits yet.' });
    return;
  }
  download(`${project().name}-mod.json`, await mods.export());
}

async function replaceEdits(mods: Mods, choice: string, replace: () => Promise<void>): Promise<boolean> {
  finishTyping();
  const wouldLose = (await mods.edited()).length > 0 || opened.get()?.document?.isDirty;
  const text = 'Your own edits will be lost. Export them first to keep them.';
  if (wouldLose && !(await ask({ title: `${choice}?`, text, choices: [choice] }))) return false;
  await replace();
  // The open scene may be one that only the old edits had, which a banner then says.
  await revert().catch(() => undefined);
  return true;
}

/** Checks a mod with no other task or game running, since the page's fetches see the mod's files meanwhile. */
function checkInTurn(mods: Mods, edits: Edits): Promise<string | undefined> {
  return inTurn(() => {
    stop();
    return faultOfMod(mods, edits);
  });
}

export async function importMod(mods: Mods): Promise<void> {
  const [file] = await chooseFiles({ accept: '.json' });
  if (!file) return;
  const text = ensureString(await file.arrayBuffer());
  setBanner('mod', { level: 'info', text: `Checking ${file.name}…` });
  let fault;
  try {
    fault = await checkInTurn(mods, readModFile(project().name, text));
  } catch (error) {
    fault = reasonOf(error);
  }
  setBanner('mod');
  if (fault !== undefined) {
    const refusal = `${file.name} was refused, and nothing has changed. ${fault}`;
    log('error', refusal);
    setBanner('mod', {
      level: 'error',
      text: refusal,
      actions: [{ label: 'Close', run: () => setBanner('mod') }],
    });
  } else if (await replaceEdits(mods, 'Import the mod', () => mods.import(text)))
    toast({ level: 'info', text: 'The mod was imported.' });
}

export async function resetMod(mods: Mods): Promise<void> {
  await replaceEdits(mods, 'Restore the original game', () => mods.reset());
}
