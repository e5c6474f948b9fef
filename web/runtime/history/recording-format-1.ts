// Format 1 has the names of the core's functions, and the indices of types, fields and options. What those were is
// frozen here: never change it.

import { numberNamesOf, withComponents, type NumberName, type EntryContext } from './changes.js';
import type { Entry } from './entry.js';
import { asMethodCall } from './older-calls.js';
import { keyOf } from './load-gate.js';

const blend =
  'blend=normal|add|multiply|screen|overlay|darken|lighten|color-dodge|color-burn|hard-light|soft-light|difference|exclusion';

/** The built-in components in the order of their indices, each with its numbers in order. */
const builtIns = Object.entries({
  Transform: 'position.x position.y rotation scale.x scale.y z',
  Scene: 'gravity.x gravity.y boundsOrigin.x boundsOrigin.y boundsSize.x boundsSize.y',
  Layer: `parallax.x parallax.y parallaxOrigin.x parallaxOrigin.y opacity ${blend} batch=auto|always|never sort=none|y|bottom visible`,
  Camera:
    'size.x size.y zoom offset.x offset.y deadZone.x deadZone.y smoothing boundsOrigin.x boundsOrigin.y boundsSize.x boundsSize.y',
  Shake: 'strength.x strength.y angle duration frequency elapsed seed before',
  Section: 'position.x position.y scale.x scale.y rotation',
  Motion: 'velocity.x velocity.y angularVelocity',
  Sprite: `frame columns rows size.x size.y origin.x origin.y opacity ${blend} flipX flipY visible`,
  NineSlice: 'left top right bottom',
  Animation:
    'rate speed loop repeat direction=auto|forward|reverse|pingpong|pingpongReverse paused time finished ending=auto|once|never',
  Backdrop: 'opacity repeatX repeatY',
  Shape: `kind=rectangle|circle|ellipse|capsule|polygon|line|point size.x size.y radius strokeWidth opacity ${blend} visible`,
  Text: 'size strokeWidth align=left|center|right baseline=top|middle|bottom width lineHeight bold italic opacity visible',
  BitmapText: `size align=left|center|right baseline=top|middle|bottom width lineHeight letterSpacing opacity ${blend} visible`,
  SoundLoop: 'volume rate pan fade loopStart loopEnd spatial range paused',
  Mixer: 'volume rate pan fade loopStart loopEnd spatial range paused loop clock take',
  TileMap: 'solid opacity visible',
  MapObject: 'id shape=rectangle|ellipse|capsule|polygon|polyline|point|tile|text size.x size.y',
  Body: 'type=dynamic|static|kinematic velocity.x velocity.y angularVelocity gravityScale damping angularDamping mass fixedRotation bullet',
  Collider:
    'shape=box|circle|capsule|polygon|chain size.x size.y radius offset.x offset.y friction restitution density sensor oneWay',
  Character: 'velocity.x velocity.y gravityScale maxSlope stepHeight pushes grounded onWall onCeiling',
  Joint:
    'type=revolute|distance|prismatic|weld|wheel|mouse anchor.x anchor.y target.x target.y axis.x axis.y length rope frequency dampingRatio limited lower upper motor motorSpeed maxForce collides joined joinedAnchor.x joinedAnchor.y joinedAngle joinedLength',
  Emitter: `space=world|local ${blend} opacity visible emitting paused prewarm maxParticles seed destroyWhenSpent`,
  Pace: 'timeScale paused lead lastSerial',
  Timers: '',
  Fade: 'duration opacity isClosing before',
  States: '',
  Activation: 'distance margin once reached',
  Interactive: 'area=auto|collider size.x size.y draggable dragThreshold hovered pressed dragging',
  Waypoints: 'speed wait route=pingPong|loop|once next returning waitLeft finished',
});

/** By the core's function, the name that format 2 gives its change. */
const changeNames = {
  addComponent: 'component.add',
  removeComponent: 'component.remove',
  moveComponent: 'component.move',
  disableComponent: 'component.disable',
  setComponentDisabled: 'component.setDisabled',
  writeFields: 'component.write',
  editField: 'component.edit',
  defineComponent: 'component.define',
  addDefinitions: 'definitions.add',
  spawn: 'node.spawn',
  rename: 'node.rename',
  setActive: 'node.setActive',
  destroyNode: 'node.destroy',
  moveEntity: 'node.reparent',
  setWorldPosition: 'node.setWorldPosition',
  teleport: 'node.teleport',
  overwriteNodes: 'node.overwrite',
  arrangeChildren: 'node.arrange',
  send: 'message.send',
  random: 'random.next',
  createSystem: 'system.create',
  activateSystem: 'system.activate',
  setSystemParts: 'system.setParts',
  createScene: 'scene.create',
  createMapScene: 'scene.createFromMap',
  createLayer: 'layer.create',
  createCamera: 'camera.create',
  settleCamera: 'camera.settle',
  confineCamera: 'camera.confine',
  shakeCamera: 'camera.shake',
  createScreen: 'screen.create',
  show: 'screen.show',
  writePace: 'time.write',
  beginTimer: 'timer.begin',
  pauseTimer: 'timer.pause',
  cancelTimer: 'timer.cancel',
  cancelNamedTimers: 'timer.cancelNamed',
  replaceEarlierTimers: 'timer.replaceEarlier',
  defineState: 'state.define',
  changeState: 'state.change',
  setStateParams: 'state.setParams',
  input: 'input',
  bindActions: 'input.bind',
  rebind: 'input.rebind',
  setDeadZone: 'input.setDeadZone',
  playAnimation: 'animation.play',
  playMusic: 'sound.playMusic',
  changeMixer: 'sound.changeMixer',
  setVolume: 'sound.setVolume',
  orderEmitter: 'emitter.order',
  setTile: 'tiles.set',
  applyImpulse: 'physics.push',
  catchUpPhysics: 'physics.catchUp',
} as const;

/** The changes whose second argument is a type's index. */
const takeTypes = new Set([
  ...['addComponent', 'removeComponent', 'moveComponent', 'setComponentDisabled', '@afterAdd'],
  ...['writeFields', 'disableComponent', 'playAnimation', 'setTile', '@set'],
]);

/** Marks a change that can only be upgraded once the game has defined the components that it had at that tick. */
const mark = '@format1';

/** A restore used to bring back the bindings in its save, and the rest of the run was played with those. */
function bindingsIn(save: unknown): Entry[] {
  try {
    const { actions, deadZone } = (JSON.parse(save as string) as { input: Record<string, unknown> }).input;
    return [
      [changeNames.bindActions, JSON.stringify(actions)],
      [changeNames.setDeadZone, JSON.stringify(deadZone)],
    ];
  } catch {
    // Restoring it will say what is wrong.
    return [];
  }
}

/** The entries that stand for one of format 1. */
export function readChange(change: Entry): Entry[] {
  const [kind, first, ...rest] = change;
  if (takeTypes.has(kind) || kind === 'createSystem') return [[mark, ...change]];
  if (kind === '@restore') return [change, ...bindingsIn(first)];
  if (kind === '@failure' && String(first).startsWith('["@restore"'))
    return [[kind, keyOf(['@restore', '', Number(/\d+(?=]$)/.exec(String(first)))]), ...rest]];
  return [[nameOf(kind), ...change.slice(1)]];
}

const nameOf = (kind: string): string =>
  Object.hasOwn(changeNames, kind) ? changeNames[kind as keyof typeof changeNames] : kind;

function typeAt({ types }: EntryContext, index: unknown): { name: string; numbers: readonly NumberName[] } {
  const [name, numbers] = builtIns[index as number] ?? [];
  if (numbers === undefined) {
    const [type] = types.defined()[(index as number) - builtIns.length] ?? [];
    return { name: type?.name ?? '', numbers: type ? numberNamesOf(type) : [] };
  }
  const read = (text: string): NumberName => {
    const [own = '', options] = text.split('=');
    return { name: own, options: options?.split('|') };
  };
  return { name: `orrery.${String(name)}`, numbers: numbers.split(' ').map(read) };
}

/** Any other entry comes back as it is. */
export function upgradeChange(runtime: EntryContext, entry: Entry): Entry {
  return asMethodCall(withNames(runtime, entry));
}

function withNames(runtime: EntryContext, entry: Entry): Entry {
  if (entry[0] !== mark) return entry;
  const [, kind, first, second, ...rest] = entry as readonly [string, string, ...unknown[]];
  if (kind === 'createSystem') {
    const nameIn = (each: unknown): unknown =>
      typeof each === 'number' ? { inline: typeAt(runtime, each).name } : each;
    return [nameOf(kind), first, withComponents(second, nameIn)];
  }
  const { name, numbers } = typeAt(runtime, second);
  if (kind !== '@set') return [nameOf(kind), first, name, ...rest];
  const values: [string, unknown][] = [];
  for (let at = 0; at < rest.length; at += 2) {
    const { name: field = '', options } = numbers[rest[at] as number] ?? {};
    values.push([field, options?.[rest[at + 1] as number] ?? rest[at + 1]]);
  }
  return [kind, first, name, Object.fromEntries(values)];
}
