import { X } from 'lucide-react';
import type { InvalidValue } from '../../../tooling/document/invalid-values.js';
import { edit, editedDocument } from '../../model/editing/editing.js';
import { IconButton } from '../../ui/controls.js';
import { Widget } from './widgets.js';

/** What the file gives a node's component, or with no index its properties, and the game does not take. */
export const invalidValuesOf = (id: number, typeIndex?: number): InvalidValue[] =>
  (editedDocument()?.invalidValuesOf(id) ?? []).filter(({ type }) => type?.index === typeIndex);

/** The value is shown as it is written, so that one mistake in a long list can be put right. */
export function InvalidValueRow({ id, invalid }: { id: number; invalid: InvalidValue }) {
  const { type, name, value, refusal } = invalid;
  const label = type ? `${type.name}.${name}` : `the property ${name}`;
  const reason = refusal ?? `The file sets "${name}", but ${type?.name ?? ''} has no such field.`;
  const remove = (): boolean =>
    edit(`Remove ${label}`, () => editedDocument()?.preserved?.drop(id, [invalid]));
  const replaceValue = (update: (old: unknown) => unknown): boolean =>
    edit(`Change ${label}`, () => editedDocument()?.preserved?.replaceValue(id, invalid, update(value)));
  return (
    <div className="note warning invalid-value">
      <span>{reason}</span>
      <IconButton icon={X} label={`Remove ${name} from the file`} run={remove} />
      <Widget
        label={`${name} in the file`}
        field={{ name, type: 'json', doc: '', default: null }}
        values={[value]}
        onChange={replaceValue}
      />
    </div>
  );
}
