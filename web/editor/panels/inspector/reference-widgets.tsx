// Fields that name an entity or a file: choose from a list, or drop one on the field.

import { ChevronDown, Crosshair } from 'lucide-react';
import type { DragEvent, KeyboardEvent } from 'react';
import { referenceIn } from '../../../tooling/document/records.js';
import { payloadOf, type DragPayload } from '../../model/editing/drag-and-drop.js';
import { currentTree } from '../../model/editing/editing.js';
import { files, type Kind, type ProjectFile } from '../../model/files/file-list.js';
import { folderOf, nameOfFile, toAssetPath } from '../../model/paths.js';
import { select, viewedScene } from '../../model/state.js';
import { useStore } from '../../model/store.js';
import { IconButton } from '../../ui/controls.js';
import { NodeIcon } from '../../ui/icons.js';
import { Picker, type Choice } from '../../ui/picker.js';
import { FileThumbnail } from '../assets/thumbnails.js';
import { isMixed, mixedMark, type WidgetProps } from './widget-props.js';

/** `valueOf` gives undefined for what the field cannot take. */
function acceptDrops(valueOf: (payload: DragPayload | undefined) => unknown, { onChange }: WidgetProps) {
  const onDragOver = (event: DragEvent): void => {
    if (valueOf(payloadOf(event)) !== undefined) event.preventDefault();
  };
  const onDrop = (event: DragEvent): void => {
    const value = valueOf(payloadOf(event));
    event.preventDefault();
    if (value !== undefined) onChange(() => value);
  };
  return { onDragEnter: onDragOver, onDragOver, onDrop };
}

function clearOnDelete(none: unknown, { onChange }: WidgetProps) {
  return ({ key }: KeyboardEvent): void => {
    if (key === 'Delete' || key === 'Backspace') onChange(() => none);
  };
}

export function EntityWidget(props: WidgetProps) {
  const { label, field, values, onChange } = props;
  const tree = currentTree();
  const id = referenceIn(values[0]) ?? 0;
  const isSet = tree.has(id) && !isMixed(values);
  const choices = (): Choice<unknown>[] => {
    // A section's field holds a camera, under the same type.
    const kind = field.name === 'camera' && tree.kind(id) === 'camera' ? 'camera' : 'entity';
    const scene = kind === 'camera' ? tree.parent(id) : viewedScene();
    const found = tree.descend([scene ?? 0]).filter((each) => tree.kind(each) === kind);
    const nodes = found.map((each) => ({
      value: { $entity: each },
      label: tree.label(each),
      detail: tree.label(tree.parent(each) ?? 0),
      picture: <NodeIcon tree={tree} id={each} />,
    }));
    return [{ value: null, label: 'None' }, ...nodes];
  };
  const dropped = (payload: DragPayload | undefined): unknown => {
    const [first = 0] = payload?.type === 'nodes' ? payload.ids : [];
    return tree.kind(first) === 'entity' ? { $entity: first } : undefined;
  };
  return (
    <>
      <Picker label={label} choices={choices} onPick={(value) => onChange(() => value)}>
        <button
          className="reference"
          aria-label={label}
          onKeyDown={clearOnDelete(null, props)}
          {...acceptDrops(dropped, props)}
        >
          {isSet && <NodeIcon tree={tree} id={id} />}
          <span className={isSet ? '' : 'faint'}>
            {isSet ? tree.label(id) : isMixed(values) ? mixedMark : 'None'}
          </span>
          <ChevronDown />
        </button>
      </Picker>
      {isSet && <IconButton icon={Crosshair} label={`Select ${tree.label(id)}`} run={() => select([id])} />}
    </>
  );
}

/** The schema does not say what kind of file a field takes, so its name puts the likely ones first. */
const likelyKinds: readonly [RegExp, readonly Kind[]][] = [
  [/scene|level/i, ['scene', 'map', 'start']],
  [/map/i, ['map']],
  [/sound|music|audio/i, ['sound', 'audioSprite']],
  [/font/i, ['font', 'bitmapFont']],
  [/./, ['image', 'atlas']],
];

/** What a field may add to a file's path. An audio sprite is named only by its sounds. */
const partsOf = (file: ProjectFile | undefined): string[] => file?.sounds?.map((name) => `#${name}`) ?? [''];

export function AssetWidget(props: WidgetProps) {
  const { label, field, values, onChange } = props;
  const all = useStore(files).filter(({ kind }) => kind !== 'folder' && kind !== 'code');
  const shown = { tree: currentTree() };
  const path = isMixed(values) ? '' : ((values[0] as string | null) ?? '');
  const whole = path.replace(/(\.json)#.*/is, '$1');
  const file = all.find(
    (each) => nameOfFile(each.path) === nameOfFile(whole) && toAssetPath(shown, each.path) === whole,
  );
  const choices = (): Choice<string>[] => {
    const [, likely = []] = likelyKinds.find(([pattern]) => pattern.test(field.name)) ?? [];
    const sorted = all.toSorted((a, b) => Number(likely.includes(b.kind)) - Number(likely.includes(a.kind)));
    const listed = sorted.flatMap((each) =>
      partsOf(each).map((part) => ({
        value: toAssetPath(shown, each.path) + part,
        label: nameOfFile(each.path) + part,
        detail: folderOf(each.path),
        picture: <FileThumbnail file={each} />,
      })),
    );
    return [{ value: '', label: 'None' }, ...listed];
  };
  const dropped = (payload: DragPayload | undefined): unknown => {
    if (payload?.type !== 'file' || payload.kind === 'folder') return undefined;
    const [part = ''] = partsOf(all.find((each) => each.path === payload.path));
    return toAssetPath(shown, payload.path) + part;
  };
  return (
    <Picker
      label={label}
      choices={choices}
      fromText={(text) => text}
      onPick={(value) => onChange(() => value)}
    >
      <button
        className="reference"
        aria-label={label}
        title={path}
        onKeyDown={clearOnDelete('', props)}
        {...acceptDrops(dropped, props)}
      >
        {file && <FileThumbnail file={file} />}
        <span className={path ? '' : 'faint'}>
          {path ? nameOfFile(path) : isMixed(values) ? mixedMark : 'None'}
        </span>
        <ChevronDown />
      </button>
    </Picker>
  );
}
