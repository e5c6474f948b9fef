import { askToDelete, askToMove, askToRename, findUsages } from '../../model/assets/asset-commands.js';
import { partsOfLdtk } from '../../model/assets/ldtk-parts.js';
import { openFile } from '../../model/files/file-commands.js';
import type { MenuItem } from '../../ui/menus.js';

/** What can be done to any files and folders. */
export function itemsForFiles(files: readonly { readonly path: string }[]): MenuItem[] {
  const paths = (): string[] => files.map(({ path }) => path);
  return [
    { label: 'Find usages', run: () => findUsages(paths()) },
    '-',
    {
      label: 'Rename…',
      keys: ['F2'],
      isEnabled: () => files.length === 1,
      run: () => askToRename(files[0]?.path ?? ''),
    },
    { label: 'Move to…', run: () => askToMove(paths()) },
    { label: 'Delete…', keys: ['Delete', 'Backspace'], run: () => askToDelete(paths()) },
  ];
}

/** Opens the worlds and levels of an LDtk project. Any other file has none. */
export async function itemsForParts(path: string): Promise<MenuItem[]> {
  if (!/\.ldtk$/i.test(path)) return [];
  const { worlds, levels } = await partsOfLdtk(path);
  const menuOf = (label: string, names: readonly string[]): MenuItem => ({
    label,
    isEnabled: () => names.length > 0,
    items: () => names.map((name) => ({ label: name, run: () => openFile(`${path}#${name}`) })),
  });
  return [menuOf('Open level', levels), menuOf('Open world', worlds)];
}
