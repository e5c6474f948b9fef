// What is dragged from one panel to another. A page may not read a drag's data until the drop, so it is kept here.

import type { DragEvent } from 'react';
import type { Kind } from '../files/file-list.js';
import { edit } from './editing.js';
import { placeMap } from './place-map.js';
import { createEntity, type Placement } from './node-actions.js';
import { stemOf, toAssetPath } from '../paths.js';
import { settings, stage } from '../state.js';
import { createTileMap } from '../tiles/create-map.js';

interface DraggedFile {
  readonly path: string;
  readonly kind: Kind;
}

export type DragPayload =
  /** `all` is the selection that the file under the pointer belongs to. */
  | ({ readonly type: 'file'; readonly all?: readonly DraggedFile[] } & DraggedFile)
  | { readonly type: 'definition'; readonly name: string }
  | { readonly type: 'nodes'; readonly ids: readonly number[] };

const format = 'application/x-orrery2d';
let carried: DragPayload | undefined;

export function startDrag({ dataTransfer }: DragEvent, payload: DragPayload): void {
  carried = payload;
  dataTransfer.setData(format, payload.type);
  dataTransfer.effectAllowed = 'copyMove';
}

export const payloadOf = ({ dataTransfer }: DragEvent): DragPayload | undefined =>
  dataTransfer.types.includes(format) ? carried : undefined;

/** Whether a drag brings files from outside the page. A drag of a thumbnail may carry its picture as a file too. */
export const carriesFiles = ({ dataTransfer: { types } }: DragEvent): boolean =>
  types.includes('Files') && !types.includes(format);

const isPicture = ({ kind }: DraggedFile): boolean => kind === 'image' || kind === 'atlas';

export const canPlace = (payload: DragPayload | undefined): boolean =>
  payload?.type === 'definition' ||
  (payload?.type === 'file' &&
    (payload.all ?? [payload]).some((file) => isPicture(file) || ['map', 'tileset'].includes(file.kind)));

export async function place(payload: DragPayload, placement: Placement = {}): Promise<void> {
  const shown = stage.get();
  if (payload.type === 'definition') createEntity(payload.name, { definition: payload.name }, placement);
  if (payload.type !== 'file' || !shown) return;
  const dragged = payload.all ?? [payload];
  const pictures = dragged.filter(isPicture);
  // Each lies a step from the last, so that none hides another.
  const create = ({ path }: DraggedFile, index: number): void => {
    const { position: at } = placement;
    const step = index * settings.get().gridSize;
    const position = at && { x: at.x + step, y: at.y + step };
    createEntity(stemOf(path), { image: toAssetPath(shown, path) }, { ...placement, position });
  };
  if (pictures.length > 1) edit(`Create ${pictures.length} entities`, () => pictures.forEach(create));
  else pictures.forEach(create);
  for (const { path, kind } of dragged) if (kind === 'map') await placeMap(path, placement);
  for (const file of dragged) if (file.kind === 'tileset') await createTileMap(placement, file);
}
