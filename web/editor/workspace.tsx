import {
  DockviewReact,
  themeDark,
  type DockviewApi,
  type DockviewReadyEvent,
  type IDockviewPanelProps,
  type SerializedDockview,
} from 'dockview-react';
import { Puzzle } from 'lucide-react';
import { createElement, useCallback, useSyncExternalStore, type ComponentType } from 'react';
import { customPanels } from './model/extensions.js';
import { playState } from './model/play/play.js';
import { selection, stage } from './model/state.js';
import { useStore } from './model/store.js';
import { isTileMap, panelRequests } from './model/tiles/painted-map.js';
import { Assets } from './panels/assets/assets.js';
import { Console } from './panels/console.js';
import { GameView } from './panels/game-view.js';
import { Hierarchy } from './panels/hierarchy/hierarchy.js';
import { Inspector } from './panels/inspector/inspector.js';
import { SceneView } from './panels/scene/scene-view.js';
import { TilesPanel } from './panels/tiles/tiles-panel.js';
import { recall, remember } from './storage.js';
import { Empty, Guard } from './ui/controls.js';
import type { MenuItem } from './ui/menus.js';

const builtIns = new Map<string, ComponentType>(
  Object.entries({
    Hierarchy,
    Scene: SceneView,
    Game: GameView,
    Inspector,
    Assets,
    Console,
    Tiles: TilesPanel,
  }),
);

/** Below these, values and names are cut off. */
const minimumWidths: Readonly<Record<string, number>> = { Inspector: 300, Tiles: 300, Hierarchy: 160 };

let dock: DockviewApi | undefined;

/** A panel's id is its title. */
function Panel({ api }: IDockviewPanelProps) {
  const content = useStore(customPanels).get(api.id) ?? builtIns.get(api.id);
  const subscribe = useCallback(
    (notify: () => void) => {
      const listener = api.onDidVisibilityChange(notify);
      return () => listener.dispose();
    },
    [api],
  );
  // The inspector renders after each edit. Behind the Tiles panel, that would be most of the cost of a stroke.
  if (useSyncExternalStore(subscribe, () => api.id === 'Inspector' && !api.isVisible)) return null;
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

function usualSizes(): Partial<Record<string, { width?: number; height?: number }>> {
  const isWide = innerWidth >= 1600;
  return {
    Hierarchy: { width: isWide ? 290 : 236 },
    Inspector: { width: isWide ? 380 : 324 },
    Assets: { height: Math.round(innerHeight * (isWide ? 0.32 : 0.27)) },
  };
}

function resetLayout(): void {
  if (!dock) return;
  const isWide = innerWidth >= 1600;
  dock.clear();
  const scene = add('Scene');
  const inspector = add('Inspector', 'Scene', 'right');
  const hierarchy = add('Hierarchy', 'Scene', 'left');
  const assets = add('Assets', 'Scene', 'below');
  add('Console', 'Assets');
  const game = isWide ? add('Game', 'Assets', 'right') : add('Game', 'Scene');
  for (const panel of [hierarchy, inspector, assets]) panel?.api.setSize(usualSizes()[panel.id] ?? {});
  if (isWide) game?.api.setSize({ width: Math.round(innerWidth * 0.27) });
  assets?.api.setActive();
  scene?.api.setActive();
}

/** The panels at the sides, and the rows under the scene, keep their sizes when another comes or goes. */
function noteSizes(api: DockviewApi): () => void {
  const middle = api.getPanel('Scene')?.group;
  const { left = 0, right = 0 } = middle?.element.getBoundingClientRect() ?? {};
  const sizes = api.groups
    .filter((group) => middle && group !== middle && group.api.location.type === 'grid')
    .map((group) => {
      const box = group.element.getBoundingClientRect();
      const isBeside = box.right <= left + 1 || box.left >= right - 1;
      return { group, side: isBeside ? 'width' : 'height' } as const;
    })
    .map(({ group, side }) => ({ group, side, size: group[side] }));
  return () => {
    // Each size that is set takes from a neighbour, which the second round mends.
    for (const { group, side, size } of [...sizes, ...sizes]) {
      if (!api.groups.includes(group)) continue;
      group.api.setSize({ [side]: size });
      // The size that is set includes the group's share of the gaps.
      group.api.setSize({ [side]: 2 * size - group[side] });
    }
  };
}

function reopen(api: DockviewApi, id: string): void {
  const restoreSizes = noteSizes(api);
  const usual = usualSizes()[id];
  const partners = { Game: ['Scene'], Scene: ['Game'], Tiles: ['Inspector'] }[id] ?? [];
  const neighbour = [partners, 'Assets', 'Console'].flat().find((other) => api.getPanel(other));
  const side = ({ Hierarchy: 'left', Inspector: 'right' } as const)[id];
  const isTab = neighbour !== undefined && !side;
  const panel = isTab
    ? add(id, neighbour)
    : add(id, side ? undefined : api.getPanel('Scene')?.id, side ?? 'below');
  if (isTab) return;
  const takeUsualSize = (): void => panel?.api.setSize(usual ?? usualSizes().Assets ?? {});
  // The last panel of a row is given what the others leave.
  for (const step of [takeUsualSize, restoreSizes, takeUsualSize]) step();
}

export function showPanel(id: string): void {
  if (dock && !dock.getPanel(id)) reopen(dock, id);
  dock?.getPanel(id)?.api.setActive();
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

/** The Tiles panel comes when it is asked for, and uncovers the inspector once something else is selected. */
function followTiles(api: DockviewApi): void {
  panelRequests.subscribe(() => api.getPanel('Tiles')?.api.isVisible || showPanel('Tiles'));
  selection.subscribe(() => {
    const [tree, id, inspector] = [stage.get()?.tree, selection.get().at(-1), api.getPanel('Inspector')];
    if (tree && id !== undefined && !isTileMap(tree, id) && inspector?.group.activePanel?.id === 'Tiles')
      inspector.api.setActive();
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
  // The dock would share a closed panel's space out evenly. By the time that it tells of that, it has done so.
  let restoreSizes = noteSizes(api);
  let groupCount = api.groups.length;
  api.onDidLayoutChange(() => {
    if (api.groups.length < groupCount) restoreSizes();
    [restoreSizes, groupCount] = [noteSizes(api), api.groups.length];
  });
  followPlay(api);
  followTiles(api);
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
