import {
  DockviewReact,
  themeDark,
  type DockviewApi,
  type DockviewReadyEvent,
  type IDockviewPanelProps,
  type SerializedDockview,
} from 'dockview-react';
import { Puzzle } from 'lucide-react';
import { createElement, type ComponentType } from 'react';
import { customPanels } from './model/extensions.js';
import { playState } from './model/play/play.js';
import { useStore } from './model/store.js';
import { Assets } from './panels/assets/assets.js';
import { Console } from './panels/console.js';
import { GameView } from './panels/game-view.js';
import { Hierarchy } from './panels/hierarchy/hierarchy.js';
import { Inspector } from './panels/inspector/inspector.js';
import { SceneView } from './panels/scene/scene-view.js';
import { recall, remember } from './storage.js';
import { Empty, Guard } from './ui/controls.js';
import type { MenuItem } from './ui/menus.js';

const builtIns = new Map<string, ComponentType>(
  Object.entries({ Hierarchy, Scene: SceneView, Game: GameView, Inspector, Assets, Console }),
);

/** Below these, values and names are cut off. */
const minimumWidths: Readonly<Record<string, number>> = { Inspector: 300, Hierarchy: 160 };

let dock: DockviewApi | undefined;

/** A panel's id is its title. */
function Panel({ api }: IDockviewPanelProps) {
  const content = useStore(customPanels).get(api.id) ?? builtIns.get(api.id);
  return (
    <section className={builtIns.has(api.id) ? 'panel' : 'panel custom'} aria-label={api.id}>
      <Guard>
        {content ? (
          createElement(content)
        ) : (
          <Empty icon={Puzzle}>Neither editor.js nor a plug-in defines this panel.</Empty>
        )}
      </Guard>
    </section>
  );
}

function add(id: string, beside?: string, direction: 'left' | 'right' | 'below' | 'within' = 'within') {
  const position = beside === undefined ? { direction } : { referencePanel: beside, direction };
  return dock?.addPanel({
    id,
    title: id,
    component: 'panel',
    minimumWidth: minimumWidths[id] ?? 100,
    ...(dock.panels.length > 0 && { position }),
  });
}

function resetLayout(): void {
  if (!dock) return;
  const [width, height] = [innerWidth, innerHeight];
  const isWide = width >= 1600;
  dock.clear();
  const scene = add('Scene');
  const inspector = add('Inspector', 'Scene', 'right');
  const hierarchy = add('Hierarchy', 'Scene', 'left');
  const assets = add('Assets', 'Scene', 'below');
  add('Console', 'Assets');
  const game = isWide ? add('Game', 'Assets', 'right') : add('Game', 'Scene');
  hierarchy?.api.setSize({ width: isWide ? 290 : 236 });
  inspector?.api.setSize({ width: isWide ? 380 : 324 });
  assets?.api.setSize({ height: Math.round(height * (isWide ? 0.32 : 0.27)) });
  if (isWide) game?.api.setSize({ width: Math.round(width * 0.27) });
  assets?.api.setActive();
  scene?.api.setActive();
}

export function showPanel(id: string): void {
  const neighbour = [id === 'Game' ? 'Scene' : 'Assets', 'Console', 'Scene'].find((other) =>
    dock?.getPanel(other),
  );
  (dock?.getPanel(id) ?? add(id, neighbour, neighbour ? 'within' : 'right'))?.api.setActive();
}

export function windowItems(): MenuItem[] {
  const panels = [...new Set([...builtIns.keys(), ...customPanels.get().keys()])].map((id) => ({
    label: id,
    isChecked: () => dock?.getPanel(id) !== undefined,
    run: () => showPanel(id),
  }));
  return [...panels, '-', { label: 'Reset the layout', run: resetLayout }];
}

/** Play brings the game into view, and Stop brings back the tab that it covered. */
function followPlay(api: DockviewApi): void {
  let covered: string | undefined;
  playState.subscribe(() => {
    if (playState.get() === 'starting') {
      covered = api.getPanel('Game')?.group.activePanel?.id;
      showPanel('Game');
    } else if (playState.get() === 'stopped' && covered && api.getPanel('Game')?.api.isVisible) {
      api.getPanel(covered)?.api.setActive();
    }
  });
}

function onReady({ api }: DockviewReadyEvent): void {
  dock = api;
  try {
    const saved = recall('layout');
    if (saved) api.fromJSON(saved as SerializedDockview);
  } catch {
    // It is damaged, or from another version.
  }
  if (api.panels.length === 0) resetLayout();
  api.onDidLayoutChange(() => playState.get() === 'stopped' && remember('layout', api.toJSON()));
  followPlay(api);
}

const components = { panel: Panel };
const theme = { ...themeDark, className: `${themeDark.className} dock`, gap: 3 };

export function Workspace() {
  return (
    <main>
      <DockviewReact components={components} theme={theme} onReady={onReady} />
    </main>
  );
}
