import { ArrowUpToLine, GitBranchPlus, Package, SquarePen } from 'lucide-react';
import type { ReflectedType } from '../../../runtime/components/reflected-type.js';
import { baseOfEntity } from '../../../tooling/document/inheritance.js';
import type { Tree } from '../../../tooling/tree.js';
import {
  applyField,
  applyOverrides,
  canApplyAll,
  deriveDefinition,
} from '../../model/definitions/definition-commands.js';
import { editDefinition } from '../../model/definitions/definition-mode.js';
import { openDefinition } from '../../model/definitions/open-definition.js';
import { attempt } from '../../model/notices.js';
import { isPlaying } from '../../model/state.js';
import { IconButton } from '../../ui/controls.js';
import { inWords } from '../inspector/help.js';
import { definitionToEdit } from './definition-items.js';

interface Props {
  readonly tree: Tree;
  readonly id: number;
}

/** Says which definition an entity comes from, with what can be done to that. */
export function InstanceBar({ tree, id }: Props) {
  const { definition, part } = baseOfEntity(tree, id) ?? {};
  if (definition === undefined) return null;
  const open = openDefinition()?.target;
  const isOpen = open?.name === definition && !part;
  const parent = isOpen && typeof open.source.parent === 'string' ? open.source.parent : undefined;
  const other = parent ?? definitionToEdit(id);
  const role = parent ? 'Derived from' : isOpen ? 'The definition' : part ? 'Part of' : 'Instance of';
  return (
    <div className="instance-bar" role="group" aria-label="Definition">
      <Package className="tint-instance" />
      <span title={part ? `${part}, a part of ${definition}` : undefined}>
        {role} <b>{parent ?? definition}</b>
      </span>
      {other !== undefined && (
        <IconButton icon={SquarePen} label={`Edit ${other}`} run={() => editDefinition(other)} />
      )}
      {!part && !isPlaying() && (
        <IconButton
          icon={GitBranchPlus}
          label={`Derive from ${definition}`}
          run={() => deriveDefinition(definition)}
        />
      )}
      {canApplyAll(id) && (
        <button
          title={`Move this instance's overrides and added children into ${definition}, for every instance`}
          onClick={() => attempt(() => applyOverrides(id))}
        >
          Apply all
        </button>
      )}
    </div>
  );
}

/** Stands at the end of an overridden field's label. */
export function ApplyButton({ tree, id, type, field }: Props & { type: ReflectedType; field: string }) {
  const definition = openDefinition() ? undefined : baseOfEntity(tree, id)?.definition;
  if (definition === undefined) return null;
  return (
    <IconButton
      icon={ArrowUpToLine}
      label={`Apply ${inWords(field)} to ${definition}`}
      className="apply"
      run={() => applyField(id, type, field)}
    />
  );
}
