// In a built game, a player's edits stay in the browser and travel as one file.

import type { Mods } from '../project/project.js';
import { chooseFiles } from './local-files.js';
import { ask, download, toast } from './notices.js';
import { revert, save } from './scene-files.js';
import { opened, project } from './state.js';

export async function exportMod(mods: Mods): Promise<void> {
  if (opened.get()?.document?.isDirty && !(await save())) return;
  if ((await mods.edited()).length === 0) {
    toast({ level: 'warning', text: 'You have saved no edits yet.' });
    return;
  }
  download(`${project().name}-mod.json`, await mods.export());
}

async function replaceEdits(mods: Mods, choice: string, replace: () => Promise<void>): Promise<boolean> {
  const wouldLose = (await mods.edited()).length > 0 || opened.get()?.document?.isDirty;
  const text = 'Your own edits will be lost. Export them first to keep them.';
  if (wouldLose && !(await ask({ title: `${choice}?`, text, choices: [choice] }))) return false;
  await replace();
  // The open scene may be one that only the old edits had, which a banner then says.
  await revert().catch(() => undefined);
  return true;
}

export async function importMod(mods: Mods): Promise<void> {
  const text = await (await chooseFiles({ accept: '.json' }))[0]?.text();
  if (text !== undefined && (await replaceEdits(mods, 'Import the mod', () => mods.import(text))))
    toast({ level: 'info', text: 'The mod was imported.' });
}

export async function resetMod(mods: Mods): Promise<void> {
  await replaceEdits(mods, 'Restore the original game', () => mods.reset());
}
