// What a node has besides components.

import { baseOfEntity } from '../../../tooling/document/inheritance.js';
import { CircleHelp, Cog, Monitor, Plus, Tags, X } from 'lucide-react';
import type { Screen, System } from '../../../index.js';
import { useState, type ReactNode } from 'react';
import { dataIn, withMember, without, type Data } from '../../../tooling/document/records.js';
import type { Tree } from '../../../tooling/tree.js';
import { edit, editedDocument } from '../../model/editing/editing.js';
import { ask, attempt } from '../../model/notices.js';
import { isPlaying, select } from '../../model/state.js';
import { IconButton } from '../../ui/controls.js';
import { NodeIcon } from '../../ui/icons.js';
import { useFrames } from '../../ui/use-frames.js';
import { Card } from './component-card.js';
import { InvalidValueRow, invalidValuesOf } from './invalid-value-row.js';
import { ownPropertiesOf, rewrite } from './origins.js';
import { Widget } from './widgets.js';

interface NodeProps {
  readonly tree: Tree;
  readonly id: number;
}

const maxLinks = 30;

export function PropertiesCard({ tree, id, isEditable }: NodeProps & { isEditable: boolean }) {
  const own = ownPropertiesOf(tree, id);
  const [definition, inherited] = JSON.parse(tree.runtime.core.originOf(id)) as [string?, (Data | null)?];
  const all = Object.entries({ ...inherited, ...own });
  const change = (update: (properties: Data) => Data): boolean =>
    edit('Change properties', () => {
      const path = editedDocument()?.path ?? '';
      rewrite(
        tree,
        id,
        (record) => withMember(record, 'properties', update(dataIn(record, 'properties'))),
        path,
      );
    });
  const add = async (): Promise<void> => {
    const name = (await ask({ title: 'Add a property', input: '', choices: ['Add'] }))?.input.trim();
    if (name) change((properties) => ({ ...properties, [name]: properties[name] ?? inherited?.[name] ?? 0 }));
  };
  // An entity keeps the properties that it was made with, so in a running game they cannot change.
  const canChange = isEditable && !isPlaying();
  if (all.length === 0 && !canChange) return null;
  return (
    <Card
      title="Properties"
      doc="Free data, as JSON. One that is named after a field sets that field."
      icon={<Tags className="tint-built-in" />}
      controls={canChange && <IconButton icon={Plus} label="Add a property" onClick={() => attempt(add)} />}
      isEditable={canChange}
    >
      {all.map(([name, value]) => (
        <div key={name} className={`field ${Object.hasOwn(own, name) ? 'changed' : ''}`}>
          <div className="label" title={name}>
            <span>{name}</span>
            {!Object.hasOwn(own, name) && (
              <small>from {baseOfEntity(tree, id)?.definition ?? definition}</small>
            )}
          </div>
          <fieldset>
            <Widget
              label={`Property ${name}`}
              field={{ name, type: 'json', doc: '', default: null }}
              values={[value]}
              onChange={(update) => change((properties) => ({ ...properties, [name]: update(value) }))}
            />
          </fieldset>
          {Object.hasOwn(own, name) && (
            <IconButton
              icon={X}
              label={`Remove the property ${name}`}
              className="revert"
              run={() => change((properties) => without(properties, name))}
            />
          )}
        </div>
      ))}
      {invalidValuesOf(id).map((invalid) => (
        <InvalidValueRow key={invalid.name} id={id} invalid={invalid} />
      ))}
    </Card>
  );
}

/** What the file holds for the entity and the game no longer defines. */
export function UnknownCards({ id }: { id: number }) {
  const document = editedDocument();
  if (!document) return null;
  const { vocabulary } = document.sceneSync;
  const record = document.recordOf(id);
  const { definition } = record ?? {};
  const components = dataIn(record, 'components');
  const remove = (name: string): boolean =>
    edit(`Remove ${name}`, () => document.preserved?.remove(id, name));
  const whyUnknown = (name: string): string => {
    const module = vocabulary.missingModuleOf(name);
    return module
      ? `This component needs "${module}" in the game's "modules" option.`
      : 'The game does not define this component.';
  };
  return (
    <>
      {typeof definition === 'string' && !vocabulary.definitions.has(definition) && (
        <p className="note warning">
          The game has no definition &quot;{definition}&quot;. The file keeps it.
        </p>
      )}
      {vocabulary.unknownComponents(record).map((name) => (
        <Card
          key={name}
          title={name}
          icon={<CircleHelp className="warning" />}
          items={() => [{ label: 'Remove', run: () => remove(name) }]}
          isEditable
        >
          <p className="note warning">
            {whyUnknown(name)}{' '}
            {Object.hasOwn(components, name)
              ? 'Its data is kept.'
              : 'The file has no data for it, but names it.'}
          </p>
          {Object.hasOwn(components, name) && <pre>{JSON.stringify(components[name], null, 1)}</pre>}
        </Card>
      ))}
    </>
  );
}

function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="field">
      <div className="label">
        <span>{label}</span>
      </div>
      <div className="links">{children}</div>
    </div>
  );
}

function Links({ tree, label, ids }: { tree: Tree; label: string; ids: readonly number[] }) {
  return (
    <Fact label={`${label} (${ids.length})`}>
      {ids.slice(0, maxLinks).map((id) => (
        <button key={id} className="chip" onClick={() => select([id])}>
          <NodeIcon tree={tree} id={id} />
          {tree.label(id)}
        </button>
      ))}
      {ids.length > maxLinks && '…'}
    </Fact>
  );
}

/** For what changes with no write to the node itself. While editing, each edit renders it again anyway. */
function usePolled<T>({ tree, id }: NodeProps, read: () => T): T {
  const [json, setJson] = useState(() => JSON.stringify(read()));
  useFrames(() => tree.has(id) && setJson(JSON.stringify(read())), isPlaying());
  return isPlaying() ? (JSON.parse(json) as T) : read();
}

export function SystemCard({ tree, id }: NodeProps) {
  const system = tree.handle(id)?.node as System;
  const [parts = [], entities = []] = usePolled({ tree, id }, () =>
    [system.parts, system.entities].map((list) => list.map((node) => node.id)),
  );
  return (
    <Card title="System" icon={<Cog className="tint-system" />} isEditable>
      <Links tree={tree} label="Parts" ids={parts} />
      <Links tree={tree} label="Entities" ids={entities} />
    </Card>
  );
}

export function ScreenCard({ tree, id }: NodeProps) {
  const screen = tree.handle(id)?.node as Screen;
  const { core, nodes, writer } = tree.runtime;
  const isCurrent = usePolled({ tree, id }, () => nodes.at(core.currentScreen()) === screen);
  return (
    <Card title="Screen" icon={<Monitor className="tint-screen" />} isEditable>
      {isPlaying() && (
        <Fact label="Current">
          {isCurrent ? (
            'Yes'
          ) : (
            <button onClick={() => edit('Show', () => writer.show(id, ''))}>Show it</button>
          )}
        </Fact>
      )}
      <Fact label="Hooks">
        {[screen.update && 'update', screen.frame && 'frame'].filter(Boolean).join(', ') || 'None'}
      </Fact>
      <Links tree={tree} label="Sections" ids={tree.children(id)} />
      <Links
        tree={tree}
        label="Scenes"
        ids={[...new Set(screen.sections.flatMap(({ scene }) => scene?.id ?? []))]}
      />
    </Card>
  );
}
