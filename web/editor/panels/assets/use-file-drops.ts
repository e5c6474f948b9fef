import { useState, type DragEvent } from 'react';
import { carriesFiles } from '../../model/dropping.js';
import { canImport, importFiles } from '../../model/importing.js';
import { droppedFiles } from '../../model/local-files.js';
import { attempt } from '../../model/notices.js';

/**
 * Imports files that are dropped on an element: into the `data-folder` under the pointer, or else into `folder`.
 * `target` is where they would go, while some are held over it.
 */
export function useFileDrops(folder: string, onDropped: (into: string) => void) {
  const [target, setTarget] = useState<string>();
  const folderUnder = (event: DragEvent): string =>
    (event.target as Element).closest<HTMLElement>('[data-folder]')?.dataset.folder ?? folder;
  const onDragOver = (event: DragEvent): void => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = 'copy';
    if (canImport()) setTarget(folderUnder(event));
  };
  const onDragLeave = ({ currentTarget, relatedTarget }: DragEvent): void => {
    if (!currentTarget.contains(relatedTarget as Node | null)) setTarget(undefined);
  };
  const onDrop = (event: DragEvent): void => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    const into = folderUnder(event);
    setTarget(undefined);
    onDropped(into);
    attempt(async () => importFiles(await droppedFiles(event.dataTransfer), into));
  };
  return { target, handlers: { onDragEnter: onDragOver, onDragOver, onDragLeave, onDrop } };
}
