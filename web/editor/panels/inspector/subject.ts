import { useCallback, useSyncExternalStore } from 'react';
import type { Tree } from '../../../tooling/tree.js';

/** The nodes that the inspector shows, with the leading one first. */
export interface Subject {
  readonly tree: Tree;
  /** Those that are read. An edit goes to `all`, which may be thousands. */
  readonly ids: readonly number[];
  readonly all: readonly number[];
}

/** Gives the result of `read`, and reads again once for each batch of changes, however many nodes that touches. */
export function useSubject({ tree, ids }: Subject, read: () => string): string {
  const subscribe = useCallback(
    (notify: () => void) =>
      tree.runtime.changes.watchAll((changed) => {
        if (!changed || ids.some((id) => changed.has(id))) notify();
      }),
    [tree, ids],
  );
  return useSyncExternalStore(subscribe, read);
}
