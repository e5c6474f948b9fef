// What the panels share. A page has one editor.

import type { SceneDocument } from '../../tooling/document/scene-document.js';
import type { Project } from '../project/project.js';
import type { EditStage, Stage } from './stage.js';
import { preferences, Store } from './store.js';

/** The scene in the editor. Only a scene file has a document: a map, or a scene that code made, is to look at. */
export interface Opened {
  readonly title: string;
  /** The path of the scene's file in the project. */
  readonly path?: string;
  readonly document?: SceneDocument;
  readonly scene: number;
}

let current: Project | undefined;

export function setProject(opened: Project): void {
  current = opened;
}

export function project(): Project {
  if (!current) throw new Error('The editor has not opened its project yet.');
  return current;
}

/** Gives nothing for a file that cannot be read. */
export const readIfThere = (path: string) =>
  project()
    .readFile(path)
    .catch(() => undefined);

/**
 * The storage key of a preference of this project. Two folders of one name share it, so drafts use
 * `project().id` instead.
 */
export const projectKey = (key: string): string => `${project().base.pathname}|${project().name}|${key}`;

/** The game that never ticks, in which scenes are edited. */
export const editStage = new Store<EditStage | undefined>(undefined);
/** The game that the panels show: the one that is playing, or else the one above. */
export const stage = new Store<Stage | undefined>(undefined);
export const opened = new Store<Opened | undefined>(undefined);
/** Rises with each edit, undo and save. */
export const revision = new Store(0);
/** Ids in the game on `stage`. The last is the one that the inspector leads with. */
export const selection = new Store<readonly number[]>([]);
/** The node whose name is being typed in the hierarchy. */
export const renaming = new Store<number | undefined>(undefined);

export type Tool = 'move' | 'rotate' | 'scale';

interface Settings {
  readonly tool: Tool;
  readonly showsGrid: boolean;
  readonly showsColliders: boolean;
  readonly snaps: boolean;
  readonly gridSize: number;
  /** Play starts where the game does, and not in the open scene. */
  readonly playsFromStart: boolean;
}

export const settings = preferences<Settings>('settings', {
  tool: 'move',
  showsGrid: true,
  showsColliders: true,
  snaps: false,
  gridSize: 16,
  playsFromStart: false,
});

export function changeSettings(change: Partial<Settings>): void {
  settings.set({ ...settings.get(), ...change });
}

export const isPlaying = (): boolean => stage.get() !== editStage.get();

/**
 * Commits the field that is being typed in. Call it before the node that the field belongs to is deselected
 * or removed.
 */
export function finishTyping(): void {
  const { activeElement } = document;
  if (activeElement instanceof HTMLElement && activeElement.matches('[data-commits]')) activeElement.blur();
}

export function select(ids: readonly number[]): void {
  finishTyping();
  const before = selection.get();
  if (ids.length !== before.length || ids.some((id, index) => id !== before[index])) selection.set(ids);
}

/** The selected nodes that still exist. */
export function selected(): number[] {
  const tree = stage.get()?.tree;
  return selection.get().filter((id) => tree?.has(id));
}

/** The scene that the scene view shows, and that new entities go into. */
export function viewedScene(): number | undefined {
  const shown = stage.get();
  if (!shown || !isPlaying()) return opened.get()?.scene;
  const last = selection.get().at(-1);
  return (last === undefined ? undefined : shown.tree.closest(last, 'scene')) ?? shown.game.scene?.id;
}
