import { useEffect, useRef, type KeyboardEvent, type MouseEvent } from 'react';
import { browse } from '../../model/assets/browsing.js';
import type { ProjectFile } from '../../model/files/file-list.js';

type Modifiers = Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>;

const tilesIn = (list: HTMLElement | null): HTMLElement[] => [
  ...(list?.querySelectorAll<HTMLElement>('[data-path]') ?? []),
];

const pathAt = (target: EventTarget): string | undefined =>
  (target as Element).closest<HTMLElement>('[data-path]')?.dataset.path;

/** Selects among the files that are listed, as a file manager does. Give `handlers` to the list of their tiles. */
export function useFileSelection(listed: readonly ProjectFile[], selected: readonly string[]) {
  const [ref, anchor] = [useRef<HTMLDivElement>(null), useRef<string>(undefined)];
  const [paths, wanted] = [listed.map(({ path }) => path), new Set(selected)];
  const chosen = listed.filter(({ path }) => wanted.has(path));
  const only = chosen.length === 1 ? chosen[0]?.path : undefined;
  // A file that was renamed or made has a new tile.
  useEffect(() => {
    const tile = tilesIn(ref.current).find(({ dataset }) => dataset.path === only);
    tile?.scrollIntoView({ block: 'nearest' });
    if (document.activeElement === document.body) tile?.focus();
  }, [only, ref]);

  const choose = (path: string, { shiftKey, ctrlKey, metaKey }: Modifiers): void => {
    const kept = ctrlKey || metaKey ? chosen.map((file) => file.path) : [];
    const ends = [paths.indexOf(anchor.current ?? ''), paths.indexOf(path)];
    if (shiftKey && !ends.includes(-1)) {
      browse({ selected: [...new Set([...kept, ...paths.slice(Math.min(...ends), Math.max(...ends) + 1)])] });
      return;
    }
    anchor.current = path;
    browse({ selected: kept.includes(path) ? kept.filter((each) => each !== path) : [...kept, path] });
  };
  const onClick = (event: MouseEvent): void => {
    const path = pathAt(event.target);
    if (path === undefined) browse({ selected: [] });
    else choose(path, event);
  };
  /** A drag or a menu is for the whole selection, unless it starts on a file outside that. */
  const takeIn = ({ target }: MouseEvent): void => {
    const path = pathAt(target);
    if (path !== undefined && !wanted.has(path))
      choose(path, { shiftKey: false, ctrlKey: false, metaKey: false });
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const { key, code, ctrlKey, metaKey, shiftKey, currentTarget, target } = event;
    const tiles = tilesIn(currentTarget);
    const columns = getComputedStyle(currentTarget).gridTemplateColumns.split(' ').length;
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      Home: -Infinity,
      End: Infinity,
    };
    if (key in steps) {
      const at = tiles.indexOf(target as HTMLElement) + steps[key as keyof typeof steps];
      const tile = tiles[Math.max(0, Math.min(at, tiles.length - 1))];
      tile?.focus();
      if (tile) choose(tile.dataset.path ?? '', { shiftKey, ctrlKey: false, metaKey: false });
    } else if ((ctrlKey || metaKey) && (/^[ -~]$/.test(key) ? key.toLowerCase() === 'a' : code === 'KeyA'))
      browse({ selected: paths });
    else if (key === 'Escape') browse({ selected: [] });
    else return;
    event.preventDefault();
  };
  return {
    chosen,
    handlers: {
      ref,
      tabIndex: -1,
      onClick,
      onKeyDown,
      onDragStartCapture: takeIn,
      onContextMenuCapture: takeIn,
    },
  };
}
