import { ChevronRight, Ellipsis } from 'lucide-react';
import { createElement, useMemo, type ReactNode } from 'react';
import type { Component } from '../../../runtime/components/component.js';
import type { ComponentType } from '../../../runtime/components/component-types.js';
import { edit, editedDocument } from '../../model/editing/editing.js';
import { inspectors } from '../../model/extensions.js';
import { canKeepValues, keepValues } from '../../model/keeping/keeping.js';
import { preferences, useStore } from '../../model/store.js';
import { Guard, IconButton } from '../../ui/controls.js';
import { ComponentIcon } from '../../ui/icons.js';
import { Menu, openContextMenu, type MenuItem } from '../../ui/menus.js';
import { CardTools } from '../handles/card-tools.js';
import { PaintButton } from '../tiles/paint-button.js';
import { FieldRow } from './field-row.js';
import { help } from './help.js';
import { InvalidValueRow, invalidValuesOf } from './invalid-value-row.js';
import type { Subject } from './subject.js';
import { originsOf, revertField } from './origins.js';

const closedCards = preferences<Record<string, boolean>>('closedCards', {});

interface CardProps {
  readonly title: string;
  readonly doc?: string;
  readonly icon: ReactNode;
  readonly controls?: ReactNode;
  readonly items?: () => readonly MenuItem[];
  readonly isEditable: boolean;
  readonly isDimmed?: boolean;
  readonly children: ReactNode;
}

export function Card({ title, doc = '', icon, controls, items, isEditable, isDimmed, children }: CardProps) {
  const closed = useStore(closedCards);
  const isOpen = closed[title] !== true;
  return (
    <section className={`card ${isDimmed ? 'dimmed' : ''}`} aria-label={`${title} component`}>
      <header
        onPointerEnter={() => help.set({ title, facts: '', text: doc })}
        onContextMenu={(event) => items && isEditable && openContextMenu(event, items())}
      >
        <button
          className="plain"
          aria-expanded={isOpen}
          onClick={() => closedCards.set({ ...closed, [title]: isOpen })}
        >
          <span className="twisty">
            <ChevronRight />
          </span>
          {icon}
          <span>{title}</span>
        </button>
        {controls}
        {items && isEditable && (
          <Menu items={items}>
            <IconButton icon={Ellipsis} label={`${title} menu`} />
          </Menu>
        )}
      </header>
      {isOpen && <fieldset disabled={!isEditable}>{children}</fieldset>}
    </section>
  );
}

interface ComponentCardProps {
  readonly subject: Subject;
  readonly type: ComponentType;
  readonly isDisabled: boolean;
  readonly isEditable: boolean;
}

function itemsFor(
  { tree, ids: [lead = 0], all }: Subject,
  type: ComponentType,
  isFixed: boolean,
): MenuItem[] {
  const { writer, ticker } = tree.runtime;
  const onAll = (label: string, change: (id: number) => void) => () =>
    edit(`${label} ${type.name}`, () => all.filter((id) => tree.has(id)).forEach(change));
  const placeIn = (id: number): number => tree.components(id).findIndex((each) => each.type === type);
  const move = (by: number) =>
    onAll('Reorder', (id) => writer.moveComponent(id, type.index, placeIn(id) + by));
  const reset = onAll('Reset', (id) => {
    for (const { name, readOnly } of type.reflected.fields)
      if (!readOnly) revertField(tree, id, type, name, editedDocument()?.path ?? '');
    editedDocument()?.preserved?.drop(id, invalidValuesOf(id, type.index));
  });
  const remove = onAll('Remove', (id) => {
    writer.removeComponent(id, type.index);
    ticker.settle();
  });
  const keep: MenuItem[] = canKeepValues(lead)
    ? [{ label: 'Keep these values after Play', run: () => keepValues(all, type.reflected) }, '-']
    : [];
  if (isFixed) return [...keep, { label: 'Revert all fields', run: reset }];
  return [
    ...keep,
    { label: 'Move up', isEnabled: () => placeIn(lead) > 1, run: move(-1) },
    {
      label: 'Move down',
      isEnabled: () => placeIn(lead) > 0 && placeIn(lead) < tree.components(lead).length - 1,
      run: move(1),
    },
    '-',
    { label: 'Revert all fields', run: reset },
    { label: 'Remove', run: remove },
  ];
}

export function ComponentCard({ subject, type, isDisabled, isEditable }: ComponentCardProps) {
  const {
    tree,
    all,
    ids: [lead = 0],
  } = subject;
  const { name, doc, builtIn, internal, fields } = type.reflected;
  const isFixed = internal || (builtIn && name === 'Transform');
  // What a camera or a layer starts with depends on the game's size, and not on the schema.
  const origins = useMemo(
    () => (['entity', 'system'].includes(tree.kind(lead) ?? '') ? originsOf(tree, lead, type) : undefined),
    [tree, lead, type],
  );
  const shown =
    tree.kind(lead) === 'camera' ? fields.filter((field) => !['scale', 'z'].includes(field.name)) : fields;
  const rows = shown.map((field) => (
    <FieldRow key={field.name} {...{ subject, type, field }} origin={origins?.get(field.name)} />
  ));

  const custom = useStore(inspectors).get(name);
  const [entity, component] = [
    tree.entity(lead),
    tree.component(lead, type)?.object as Component | undefined,
  ];
  const setEnabled = (isEnabled: boolean): boolean =>
    edit(`${isEnabled ? 'Enable' : 'Disable'} ${name}`, () => {
      for (const id of all)
        if (tree.has(id)) tree.runtime.writer.setComponentDisabled(id, type.index, !isEnabled);
    });
  const toggle = (
    <input
      type="checkbox"
      aria-label={`${name} enabled`}
      title="Enabled"
      checked={!isDisabled}
      disabled={!isEditable}
      onChange={({ target }) => setEnabled(target.checked)}
    />
  );
  return (
    <Card
      title={name}
      doc={doc}
      icon={<ComponentIcon name={name} isBuiltIn={builtIn} />}
      controls={!isFixed && toggle}
      items={origins && (() => itemsFor(subject, type, isFixed))}
      isEditable={isEditable}
      isDimmed={isDisabled}
    >
      {all.length === 1 &&
        invalidValuesOf(lead, type.index).map((invalid) => (
          <InvalidValueRow key={invalid.name} id={lead} invalid={invalid} />
        ))}
      {builtIn && name === 'TileMap' && all.length === 1 && <PaintButton />}
      <Guard>
        <CardTools subject={subject} type={type} />
        {custom && entity && component && all.length === 1 ? (
          <div className="custom">{createElement(custom, { entity, component, children: rows })}</div>
        ) : (
          rows
        )}
      </Guard>
    </Card>
  );
}
