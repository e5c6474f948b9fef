// Entities of the Create menu that are ready for physics or light.

import type { ModuleName } from '../../../bridge/generated/modules.js';
import type { SpawnData } from '../../../index.js';
import type { MenuAction } from '../../ui/menus.js';
import { currentTree, edit } from '../editing/editing.js';
import { createEntity, type Placement } from '../editing/node-actions.js';
import { selection, stage } from '../state.js';
import { chosenFigure } from './handle-actions.js';
import { fieldsOf, writerOf } from './subject.js';

type Components = NonNullable<SpawnData['components']>;

const groups: readonly (readonly [string, ModuleName, Readonly<Record<string, Components>>])[] = [
  [
    'Physics',
    'physics',
    {
      Crate: { Shape: { size: [24, 24], fill: '#c8935a' }, Collider: {}, Body: {} },
      Ball: {
        ...{ Shape: { kind: 'circle', radius: 10 }, Body: {} },
        Collider: { shape: 'circle', restitution: 0.5 },
      },
      Slope: {
        Shape: {
          kind: 'polygon',
          points: [
            [-32, 16],
            [32, -16],
            [32, 16],
          ],
        },
        Collider: { shape: 'polygon' },
      },
      'Moving platform': { Shape: { size: [48, 8] }, Collider: {}, Waypoints: {} },
      'Trigger area': { Collider: { size: [48, 48], sensor: true } },
    },
  ],
  [
    'Light',
    'lighting',
    {
      'Point light': { Light: { radius: 64, color: '#ffe2b0' } },
      'Spot light': { Light: { radius: 96, cone: Math.PI / 3 } },
      Torch: { Light: { radius: 64, color: '#ffc880', flicker: 0.4, softness: 4 } },
      'Shadow caster': { Occluder: { size: [24, 24] } },
    },
  ],
];

function create(label: string, components: Components, placement: Placement): void {
  edit(`Create ${label}`, () => {
    createEntity(label, { components }, placement);
    if (!('Waypoints' in components)) return;
    const node = { tree: currentTree(), id: selection.get()[0] ?? 0 };
    const [x, y] = fieldsOf(node, 'Transform')?.position ?? [0, 0];
    writerOf(node)('Waypoints', {
      points: [
        [x, y],
        [x + 64, y],
      ],
    });
    chosenFigure.set('Waypoints');
  });
}

/** A submenu for each module that the game has. */
export function presetItems(placement: Placement): MenuAction[] {
  return groups
    .filter(([, module]) => stage.get()?.tree.runtime.modules.has(module))
    .map(([group, , presets]) => ({
      label: group,
      items: () =>
        Object.entries(presets).map(([label, components]) => ({
          label,
          run: () => create(label, components, placement),
        })),
    }));
}
