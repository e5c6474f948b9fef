// What the widgets of forms are laid out with. Each gives a line of controls, and perhaps rows to go under that.

import { X } from 'lucide-react';
import type { ReactNode, SyntheticEvent } from 'react';
import { IconButton } from '../../../ui/controls.js';
import { docInInspector, factsOf, help } from '../help.js';
import type { WidgetProps } from '../widget-props.js';
import { labelFor, Widget } from '../widgets.js';
import type { Form, PlainForm } from './form.js';
import { forWidget } from './plain-values.js';

export interface FormProps<Kind extends Form = Form> {
  readonly label: string;
  readonly form: Kind;
  readonly value: unknown;
  /** From the value as it is by then: a drag that starts commits what was being typed beside it. */
  readonly onChange: WidgetProps['onChange'];
  /** A typical value, which sets the pace of a drag. */
  readonly usual?: unknown;
  /** Buttons for the end of its line. */
  readonly tools?: ReactNode;
}

/** For the ordinary widget of a plain value, or for the JSON one if the value is beyond that. */
export function widgetPropsOf({ label, form, value, onChange, usual }: FormProps): WidgetProps {
  const shown = form.kind === 'plain' ? forWidget(form, value) : undefined;
  const kind = shown === undefined ? { type: 'json' as const } : (form as PlainForm);
  return {
    label,
    field: { ...kind, name: '', doc: '', default: usual },
    values: [shown ?? value],
    onChange: (update) => onChange(() => update(shown ?? value)),
  };
}

export function Layout({
  tools,
  rows,
  children,
}: {
  tools: ReactNode;
  rows?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <>
      <div className="controls">
        {children}
        {tools}
      </div>
      {rows && <div className="members">{rows}</div>}
    </>
  );
}

export function Leaf(props: FormProps) {
  return (
    <Layout tools={props.tools}>
      <Widget {...widgetPropsOf(props)} />
    </Layout>
  );
}

interface RowProps {
  readonly name: string;
  readonly doc?: string;
  readonly about: FormProps;
  readonly onRemove: (() => void) | undefined;
  readonly children: ReactNode;
}

export function Row({ name, doc, about, onRemove, children }: RowProps) {
  const widget = about.form.kind === 'plain' ? widgetPropsOf(about) : undefined;
  const explain = (event: SyntheticEvent): void => {
    if (doc === undefined) return;
    event.stopPropagation();
    help.set({
      title: about.label,
      facts: widget ? factsOf(widget.field) : '',
      text: widget ? docInInspector(widget.field, doc) : doc,
    });
  };
  return (
    <div className="member" onPointerOver={explain} onFocus={explain}>
      <div {...labelFor(widget)} title={name}>
        <span>{name}</span>
      </div>
      {children}
      {onRemove && <IconButton icon={X} label={`Remove ${about.label}`} className="remove" run={onRemove} />}
    </div>
  );
}
