import type { ReflectedField } from '../../../runtime/components/fields.js';
import { Store, useStore } from '../../model/store.js';

/** About whatever is under the pointer. */
export const help = new Store<{ title: string; facts: string; text: string } | undefined>(undefined);

export const inWords = (name: string): string =>
  name
    .replace(/(?<=[a-z\d])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .replace(/^./, (letter) => letter.toUpperCase());

export function factsOf({ type, of, min, max, readOnly }: Omit<ReflectedField, 'offset'>): string {
  const shown = (limit: number): string =>
    type === 'angle' ? `${Math.round((limit * 180) / Math.PI)}°` : String(limit);
  const range = [min !== undefined && `from ${shown(min)}`, max !== undefined && `up to ${shown(max)}`]
    .filter(Boolean)
    .join(' ');
  return [of ? `list of ${of}` : type, range, readOnly && 'read-only'].filter(Boolean).join(', ');
}

/** Code gives angles in radians, but the inspector shows them in degrees. */
export const docInInspector = ({ type }: Pick<ReflectedField, 'type'>, doc: string): string =>
  type === 'angle' ? doc.replaceAll('Radians', 'Degrees').replaceAll('radians', 'degrees') : doc;

/** Documentation puts code in backticks. Splitting by this leaves the code at the odd places. */
const code = /`([^`]+)`/;

/** For where there can be no markup, as in a tooltip. */
export const asPlainText = (doc: string): string => doc.split(code).join('');

export function Help() {
  const { title, facts, text = 'Point at a field to read about it.' } = useStore(help) ?? {};
  return (
    <aside className="help">
      <b>{title}</b> <i>{facts}</i>
      <p>{text.split(code).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</p>
    </aside>
  );
}
