// What is dragged from one panel to another. A page may not read a drag's data until the drop, so it is kept here.

import type { DragEvent } from 'react';
import type { Kind } from '../files/file-list.js';
import { placeMap } from './place-map.js';
import { createEntity, type Placement } from './node-actions.js';
import { stemOf, toAssetPath } from '../paths.js';
import { stage } from '../state.js';

export type DragPayload =
  | { readonly type: 'file'; readonly path: string; readonly kind: Kind }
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

export const canPlace = (payload: DragPayload | undefined): boolean =>
  payload?.type === 'definition' ||
  (payload?.type === 'file' && ['image', 'atlas', 'map'].includes(payload.kind));

export async function place(payload: DragPayload, placement: Placement = {}): Promise<void> {
  const shown = stage.get();
  if (payload.type === 'definition') createEntity(payload.name, { definition: payload.name }, placement);
  if (payload.type !== 'file' || !shown) return;
  if (payload.kind === 'map') await placeMap(payload.path, placement);
  else createEntity(stemOf(payload.path), { image: toAssetPath(shown, payload.path) }, placement);
}
