// What the Assets panel shows and has selected.

import { folderOf } from '../paths.js';
import { Store } from '../store.js';

export interface Browsing {
  readonly folder: string;
  readonly search: string;
  readonly selected: readonly string[];
}

export const browsing = new Store<Browsing>({ folder: '', search: '', selected: [] });

export const browse = (change: Partial<Browsing>): void => browsing.set({ ...browsing.get(), ...change });

export const enterFolder = (folder: string): void => browse({ folder, search: '', selected: [] });

export const reveal = (paths: readonly string[]): void =>
  browse({ folder: folderOf(paths[0] ?? ''), search: '', selected: paths });
