// The forms that hold other forms.

import { ArrowUp, Braces, Pencil, Plus } from 'lucide-react';
import { useState } from 'react';
import { isData, isSame, without, type Data } from '../../../../tooling/document/records.js';
import { ask, attempt } from '../../../model/notices.js';
import { IconButton } from '../../../ui/controls.js';
import { Menu, type MenuItem } from '../../../ui/menus.js';
import { inWords } from '../help.js';
import { isMixed, type WidgetProps } from '../widget-props.js';
import { Widget } from '../widgets.js';
import {
  completed,
  expanded,
  membersOf,
  withAdded,
  withType,
  type ChoiceForm,
  type Form,
  type ListForm,
  type NamedForm,
  type RecordForm,
} from './form.js';
import { FramesWidget, RangeWidget } from './line-widgets.js';
import { Layout, Leaf, Row, type FormProps } from './parts.js';

const none = 'none';
const maxItems = 200;

const itemsIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

function AddMenu({ label, items, isWide }: { label: string; items: readonly MenuItem[]; isWide: boolean }) {
  if (items.length === 0) return null;
  return (
    <Menu items={() => items}>
      {isWide ? (
        <button className="add" aria-label={`Add to ${label}`}>
          <Plus /> Add
        </button>
      ) : (
        <IconButton icon={Plus} label={`Add to ${label}`} />
      )}
    </Menu>
  );
}

/** With `isTypeShown`, its row is named after its type, which then cannot be changed. */
function ObjectWidget(props: FormProps<RecordForm | ChoiceForm> & { isTypeShown?: boolean }) {
  const { label, form, onChange, tools, isTypeShown } = props;
  const value = expanded(form, props.value);
  if (!value) return <Leaf {...props} />;
  const members = membersOf(form, value);
  const change = (update: (old: Data) => Data): void =>
    onChange((old) => {
      const next = update(expanded(form, old) ?? value);
      return form.mend?.(next) ?? next;
    });
  const set = (next: Data): void => change(() => next);
  const rows = Object.entries(members)
    .filter(([key]) => key in value)
    .map(([key, member]) => {
      const about: FormProps = {
        label: `${label} ${inWords(key).toLowerCase()}`,
        form: member.form,
        value: value[key],
        usual: member.start,
        onChange: (update) => change((old) => ({ ...old, [key]: update(old[key]) })),
      };
      const remove = (): void => set(completed(members, without(value, key)));
      return (
        <Row
          key={key}
          name={inWords(key)}
          doc={member.doc}
          about={about}
          onRemove={member.isRequired ? undefined : remove}
        >
          <FormWidget {...about} />
        </Row>
      );
    });
  const absent = Object.keys(members)
    .filter((key) => !(key in value))
    .map((key) => ({ label: inWords(key), run: () => set(withAdded(members, value, key)) }));
  const choice = form.kind === 'choice' && !isTypeShown ? form : undefined;
  return (
    <Layout tools={tools} rows={rows.length > 0 && rows}>
      {choice && (
        <select
          aria-label={`${label} type`}
          value={(value.type as string | undefined) ?? none}
          onChange={({ target }) =>
            target.value === none ? onChange(() => null) : set(withType(choice, value, target.value))
          }
        >
          {[...(choice.allowsNone ? [none] : []), ...Object.keys(choice.types)].map((type) => (
            <option key={type}>{type}</option>
          ))}
        </select>
      )}
      <AddMenu label={label} items={absent} isWide={form.kind === 'record'} />
    </Layout>
  );
}

function ListWidget(props: FormProps<ListForm>) {
  const { label, form, value, onChange, tools } = props;
  const { of, min, max = maxItems, allowsBare, isFixed } = form;
  const items = itemsIn(value);
  if (items.length > maxItems) return <Leaf {...props} />;
  const written = (list: unknown[]): unknown => (allowsBare && list.length === 1 ? list[0] : list);
  const set = (next: unknown[]): void => onChange(() => written(next));
  const aboutItem = (index: number): FormProps => ({
    label: `${label} ${index}`,
    form: of,
    value: items[index],
    usual: props.usual,
    onChange: (update) => onChange((old) => written(itemsIn(old).with(index, update(itemsIn(old)[index])))),
  });
  const canAdd = !isFixed && items.length < max;
  const repeatLast = (): void => set([...items, items.at(-1)]);
  if (allowsBare && items.length === 1) {
    const add = <IconButton icon={Plus} label={`Add to ${label}`} run={repeatLast} />;
    return (
      <Leaf
        {...aboutItem(0)}
        label={label}
        tools={
          <>
            {add}
            {tools}
          </>
        }
      />
    );
  }

  const rows = items.map((item, index) => {
    const about = aboutItem(index);
    const up = !isFixed && (
      <IconButton
        icon={ArrowUp}
        label={`Move ${about.label} up`}
        disabled={index === 0}
        run={() => set(items.toSpliced(index - 1, 2, item, items[index - 1]))}
      />
    );
    const name = of.kind === 'choice' ? inWords(String(expanded(of, item)?.type)) : String(index);
    const remove = isFixed || items.length <= min ? undefined : () => set(items.toSpliced(index, 1));
    return (
      <Row key={index} name={name} about={about} onRemove={remove}>
        {of.kind === 'choice' ? (
          <ObjectWidget {...about} form={of} tools={up} isTypeShown />
        ) : (
          <Leaf {...about} tools={up} />
        )}
      </Row>
    );
  });
  const kinds =
    of.kind === 'choice' &&
    Object.keys(of.types).map((type) => ({
      label: inWords(type),
      run: () => set([...items, withType(of, {}, type)]),
    }));
  return (
    <Layout tools={tools} rows={rows.length > 0 && rows}>
      {canAdd && kinds && <AddMenu label={label} items={kinds} isWide />}
      {canAdd && !kinds && (
        <button className="add" aria-label={`Add to ${label}`} onClick={repeatLast}>
          <Plus /> Add
        </button>
      )}
    </Layout>
  );
}

function NamedWidget(props: FormProps<NamedForm>) {
  const {
    label,
    form: { of, noun },
    onChange,
    tools,
  } = props;
  const value = props.value ?? {};
  if (!isData(value) || Object.keys(value).length > maxItems) return <Leaf {...props} />;
  const askForName = async (verb: string, old = ''): Promise<string | undefined> => {
    const name = (await ask({ title: `${verb} a ${noun}`, input: old, choices: [verb] }))?.input.trim();
    if (!name || name === old) return undefined;
    if (Object.hasOwn(value, name)) throw new Error(`There is a ${noun} named "${name}" already.`);
    return name;
  };
  const add = async (): Promise<void> => {
    const name = await askForName('Add');
    if (name) onChange(() => ({ ...value, [name]: completed(of.members, {}) }));
  };
  const rename = async (old: string): Promise<void> => {
    const name = await askForName('Rename', old);
    if (name)
      onChange(() =>
        Object.fromEntries(Object.entries(value).map(([key, item]) => [key === old ? name : key, item])),
      );
  };
  const rows = Object.entries(value).map(([name, item]) => {
    const about: FormProps = {
      label: `${label} ${name}`,
      form: of,
      value: item,
      onChange: (update) => onChange((old) => ({ ...(old as Data), [name]: update((old as Data)[name]) })),
    };
    return (
      <Row key={name} name={name} about={about} onRemove={() => onChange(() => without(value, name))}>
        <ObjectWidget
          {...about}
          form={of}
          tools={<IconButton icon={Pencil} label={`Rename ${about.label}`} run={() => rename(name)} />}
        />
      </Row>
    );
  });
  return (
    <Layout tools={tools} rows={rows.length > 0 && rows}>
      <button className="add" aria-label={`Add to ${label}`} onClick={() => attempt(add)}>
        <Plus /> Add a {noun}
      </button>
    </Layout>
  );
}

function FormWidget({ form, ...rest }: FormProps) {
  if (form.kind === 'plain') return <Leaf form={form} {...rest} />;
  if (form.kind === 'range') return <RangeWidget form={form} {...rest} />;
  if (form.kind === 'frames') return <FramesWidget form={form} {...rest} />;
  if (form.kind === 'list') return <ListWidget form={form} {...rest} />;
  if (form.kind === 'named') return <NamedWidget form={form} {...rest} />;
  return <ObjectWidget form={form} {...rest} />;
}

/** A whole field, by its form or as JSON. Values that differ have no one form to show. */
export function FormField({ form, ...widget }: WidgetProps & { form: Form }) {
  const { label, field, values, onChange } = widget;
  const [isJson, setJson] = useState(false);
  const json = <Widget {...widget} field={{ ...field, type: 'json' }} />;
  const toggle = (
    <IconButton
      icon={Braces}
      label={`Edit ${label} as JSON`}
      className="as-json"
      isOn={isJson}
      run={() => setJson(!isJson)}
    />
  );
  if (isMixed(values)) return <Layout tools={null}>{json}</Layout>;
  if (isJson) return <Layout tools={toggle} rows={json} />;
  // With its last member gone it is the default again, and leaves the file.
  const orDefault = (next: unknown): unknown => (isSame(next, {}) ? field.default : next);
  const set: FormProps['onChange'] = (update) => onChange((old) => orDefault(update(old)));
  return <FormWidget label={label} form={form} value={values[0]} onChange={set} tools={toggle} />;
}
