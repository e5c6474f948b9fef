// What the Create menu offers for joining scenes into a game.

import type { Entity, SpawnData } from '../../../index.js';
import { currentTree, edit } from '../editing/editing.js';
import { createEntity, likelyLayer, type Placement } from '../editing/node-actions.js';
import { toAssetPath } from '../paths.js';
import { opened, select, selected, stage, viewedScene } from '../state.js';
import { startScene } from './start-scene.js';

type Components = Record<string, object>;

/** An exit is for whom the camera follows, or else the scene's first character, and not for an enemy. */
function toucher(): { by?: string } {
  const scene = currentTree().as('scene', viewedScene() ?? 0);
  const player = scene?.cameras[0]?.target ?? scene?.query('orrery.Character')[0];
  const by = player?.definition ?? player?.name;
  return by ? { by } : {};
}

function createExit(placement: Placement): void {
  const components = {
    SceneLink: toucher(),
    Shape: { kind: 'rectangle', size: [14, 24], fill: '#5fd68b' },
    Collider: { sensor: true },
  };
  createEntity('Exit', { components }, placement);
}

/** The box that a new one joins: the given or selected one, or the one around it if that is a label or a widget. */
function boxToJoin({ parent }: Placement): Entity | undefined {
  const entity = currentTree().entity(parent ?? selected().at(-1) ?? 0);
  const holder = entity?.has('orrery.Label') ? entity.parent : entity;
  return holder?.has('orrery.Box') ? holder : undefined;
}

/** The layout places a box, and a position would only shift it from there. */
function addBox(name: string, components: Components, parent: number | undefined): number {
  createEntity(name, { components } as SpawnData, { parent: parent ?? likelyLayer() });
  const [id = 0] = selected();
  Object.assign(currentTree().entity(id) ?? {}, { position: [0, 0] });
  return id;
}

const button = (text: string, link: object = {}): Components => ({
  SceneLink: { on: 'click', ...link },
  Label: { text },
  Button: {},
  Box: {},
});

function createMenu(): void {
  const first = startScene.get();
  const isElsewhere = first !== undefined && first !== opened.get()?.path;
  const link = isElsewhere ? { scene: toAssetPath({ tree: currentTree() }, first) } : {};
  edit('Create Menu', () => {
    const box = { style: 'panel menu', anchor: 'center', maxWidth: '100%', maxHeight: '100%' };
    const menu = addBox('Menu', { Box: box, AutoFocus: {} }, undefined);
    addBox('Title', { Label: { text: 'My game' }, Box: { style: 'heading' } }, menu);
    addBox('Play', button('Play', link), menu);
    select([menu]);
  });
}

/** `alone` is what it needs where no box around it places it or gives it the focus. */
function createWidget(name: string, components: Components, alone: Components, placement: Placement): void {
  const around = boxToJoin(placement);
  edit(`Create ${name}`, () => addBox(name, { ...components, ...(!around && alone) }, around?.id));
}

/** Those of a module that the game lacks are left out. */
export function gamePresets(placement: Placement) {
  const modules = stage.get()?.tree.runtime.modules;
  const ofInterface = {
    Menu: createMenu,
    Button: () =>
      createWidget('Button', button('Button'), { Box: { anchor: 'center' }, AutoFocus: {} }, placement),
    Label: () =>
      createWidget(
        'Label',
        { Label: { text: 'Label' }, Box: {} },
        { Box: { anchor: 'topLeft', style: 'hud' } },
        placement,
      ),
  };
  return Object.entries({
    ...(modules?.has('physics') && { Exit: () => createExit(placement) }),
    ...(modules?.has('ui') && ofInterface),
  }).map(([label, run]) => ({ label, run }));
}
