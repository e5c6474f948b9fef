// What is dragged from one panel to another. A page may not read a drag's data until the drop, so it is kept here.

import type { DragEvent } from 'react';
import type { Kind } from './files.js';
import { placeMap } from './map-placing.js';
import { createEntity, type Placement } from './node-actions.js';
import { stemOf, toAssetPath } from './paths.js';
import { stage } from './state.js';

export type Cargo =
  | { readonly type: 'file'; readonly path: string; readonly kind: Kind }
  | { readonly type: 'definition'; readonly name: string }
  | { readonly type: 'nodes'; readonly ids: readonly number[] };

const format = 'application/x-orrery2d';
let carried: Cargo | undefined;

export function startDrag({ dataTransfer }: DragEvent, cargo: Cargo): void {
  carried = cargo;
  dataTransfer.setData(format, cargo.type);
  dataTransfer.effectAllowed = 'copyMove';
}

export const cargoOf = ({ dataTransfer }: DragEvent): Cargo | undefined =>
  dataTransfer.types.includes(format) ? carried : undefined;

/** From outside the page. A drag that begins on a thumbnail may carry its picture as a file too. */
export const carriesFiles = ({ dataTransfer: { types } }: DragEvent): boolean =>
  types.includes('Files') && !types.includes(format);

export const canPlace = (cargo: Cargo | undefined): boolean =>
  cargo?.type === 'definition' || (cargo?.type === 'file' && ['image', 'atlas', 'map'].includes(cargo.kind));

export async function place(cargo: Cargo, placement: Placement = {}): Promise<void> {
  const shown = stage.get();
  if (cargo.type === 'definition') createEntity(cargo.name, { definition: cargo.name }, placement);
  if (cargo.type !== 'file' || !shown) return;
  if (cargo.kind === 'map') await placeMap(cargo.path, placement);
  else createEntity(stemOf(cargo.path), { image: toAssetPath(shown, cargo.path) }, placement);
}
