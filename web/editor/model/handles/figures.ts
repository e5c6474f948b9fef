// Which figures a node has.

import { boxHandles } from './box-handles.js';
import { cameraBoundsDrawing, deadZoneDrawing, sceneBoundsDrawing, viewDrawing } from './camera-figures.js';
import type { Drawing, Figure } from './figure.js';
import { interfaceDrawing } from './interface-figure.js';
import { lightDrawing, maxLightRadius } from './light-figure.js';
import { colliderDrawing, jointDrawing, occluderDrawing, waypointsDrawing } from './physics-figures.js';
import { nineSliceDrawing, shapeDrawing, spriteDrawing, wrapDrawing } from './picture-figures.js';
import { radiusHandles } from './round-handles.js';
import { boxAround, determinantOf, worldSpace, zero, type Pair } from './space.js';
import { fieldsOf, ownSpaceOf, type Subject } from './subject.js';

function interactiveDrawing(subject: Subject, { size }: { size: Pair }): Drawing | undefined {
  if (size[0] + size[1] === 0) return undefined;
  return boxHandles(ownSpaceOf(subject), boxAround(zero, size), {
    always: { isFromCentre: true },
    resize: ({ width, height }, write) => write('Interactive', { size: [width, height] }),
  });
}

/** A radius in pixels of the world, whatever the entity's scale. */
const reachDrawing =
  (component: string, max: number) =>
  (subject: Subject, { radius }: { radius: number }): Drawing | undefined => {
    if (radius === 0) return undefined;
    const space = { ...worldSpace, origin: ownSpaceOf(subject).origin };
    return radiusHandles(space, radius, (next, write) => write(component, { radius: next }), max);
  };

type Draw = (subject: Subject, fields: never) => Drawing | undefined;

/** The first that a node has is the one whose handles show, until another is chosen. */
const kinds: readonly (readonly [component: string, draw: Draw, label?: string])[] = [
  ['Box', interfaceDrawing],
  ['Shape', shapeDrawing],
  ['Sprite', spriteDrawing],
  ['NineSlice', nineSliceDrawing],
  ['Text', wrapDrawing('Text')],
  ['BitmapText', wrapDrawing('BitmapText')],
  ['Collider', colliderDrawing],
  ['Light', lightDrawing],
  ['Occluder', occluderDrawing],
  ['Joint', jointDrawing],
  ['Waypoints', waypointsDrawing],
  ['Interactive', interactiveDrawing],
  ['Sight', reachDrawing('Sight', maxLightRadius)],
  ['Walker', reachDrawing('Walker', 10_000)],
  ['Camera', cameraBoundsDrawing, 'Bounds'],
  ['Camera', viewDrawing, 'Zoom'],
  ['Camera', deadZoneDrawing, 'Dead zone'],
  ['Scene', sceneBoundsDrawing, 'Bounds'],
];

export function figuresOf(subject: Subject): Figure[] {
  const { tree, id } = subject;
  if (tree.kind(id) === 'entity' && determinantOf(ownSpaceOf(subject)) === 0) return [];
  const enabled = tree.components(id).filter(({ type, isDisabled }) => type.reflected.builtIn && !isDisabled);
  const names = enabled.map(({ type }) => type.reflected.name);
  // What else a box has is placed by the layout, and not by its Transform.
  const usable = names.includes('Box') ? ['Box'] : names;
  return kinds.flatMap(([component, draw, label = component]) => {
    const fields = usable.includes(component) && fieldsOf(subject, component);
    const drawing = fields && draw(subject, fields as never);
    return drawing ? { ...drawing, component, label } : [];
  });
}
