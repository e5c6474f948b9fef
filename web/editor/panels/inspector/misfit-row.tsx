import { X } from 'lucide-react';
import type { Misfit } from '../../../tooling/misfits.js';
import { edit, editedDocument } from '../../model/editing.js';
import { IconButton } from '../../ui/controls.js';
import { Widget } from './widgets.js';

/** What the file gives a node's component, or with no index its properties, and the game does not take. */
export const misfitsOf = (id: number, typeIndex?: number): Misfit[] =>
  (editedDocument()?.misfitsOf(id) ?? []).filter(({ type }) => type?.index === typeIndex);

/** The value is shown as it is written, so that one mistake in a long list can be put right. */
export function MisfitRow({ id, misfit }: { id: number; misfit: Misfit }) {
  const { type, name, value, refusal } = misfit;
  const label = type ? `${type.name}.${name}` : `the property ${name}`;
  const reason = refusal ?? `The file sets "${name}", but ${type?.name ?? ''} has no such field.`;
  const remove = (): boolean => edit(`Remove ${label}`, () => editedDocument()?.unseen?.drop(id, [misfit]));
  const mend = (update: (old: unknown) => unknown): boolean =>
    edit(`Change ${label}`, () => editedDocument()?.unseen?.mend(id, misfit, update(value)));
  return (
    <div className="note warning misfit">
      <span>{reason}</span>
      <IconButton icon={X} label={`Remove ${name} from the file`} run={remove} />
      <Widget
        label={`${name} in the file`}
        field={{ name, type: 'json', doc: '', default: null }}
        values={[value]}
        onChange={mend}
      />
    </div>
  );
}
