// The menus' commands for definitions.

import { baseOfEntity } from '../../../tooling/document/inheritance.js';
import * as commands from '../../model/definitions/definition-commands.js';
import { editDefinition } from '../../model/definitions/definition-mode.js';
import { openDefinition } from '../../model/definitions/open-definition.js';
import { currentTree } from '../../model/editing/editing.js';
import { isPlaying, selected } from '../../model/state.js';
import type { MenuAction } from '../../ui/menus.js';

/** The definition to open for an entity: its own, or else the one that it is a part of. Never the open one. */
export function definitionToEdit(id: number): string | undefined {
  const tree = currentTree();
  const name = tree.definition(id) ?? baseOfEntity(tree, id)?.definition;
  return name === openDefinition()?.target.name ? undefined : name;
}

const onEntity = (label: string, can: (id: number) => boolean, run: (id: number) => unknown): MenuAction => ({
  label,
  isEnabled: () => selected().length === 1 && selected().every(can),
  run: () => run(selected()[0] ?? 0),
});

/** For the selected entity. */
export const definitionItems: readonly MenuAction[] = [
  onEntity('Make a definition…', commands.canMakeDefinition, commands.makeDefinition),
  onEntity(
    'Edit its definition',
    (id) => definitionToEdit(id) !== undefined,
    (id) => editDefinition(definitionToEdit(id) ?? ''),
  ),
  onEntity('Apply overrides', commands.canApplyAll, commands.applyOverrides),
];

/** For a definition in Assets. */
export const itemsOfDefinition = (name: string): MenuAction[] => [
  { label: 'Edit', run: () => editDefinition(name) },
  { label: 'Derive…', isEnabled: () => !isPlaying(), run: () => commands.deriveDefinition(name) },
];
