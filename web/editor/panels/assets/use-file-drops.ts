import { useState, type DragEvent } from 'react';
import { payloadOf, carriesFiles } from '../../model/editing/drag-and-drop.js';
import { canImport, importFiles } from '../../model/files/import-files.js';
import { droppedFiles } from '../../model/files/local-files.js';
import { attempt } from '../../model/notices.js';
import { canMoveInto, moveInto } from '../../model/assets/asset-commands.js';
import { project } from '../../model/state.js';

const namedFolder = ({ target }: DragEvent): string | undefined =>
  (target as Element).closest<HTMLElement>('[data-folder]')?.dataset.folder;

/** The project's own files and folders that are held over a folder which they could go into. */
function moveIn(event: DragEvent): [paths: string[], into: string] | undefined {
  const [payload, into] = [payloadOf(event), namedFolder(event)];
  if (payload?.type !== 'file' || into === undefined) return undefined;
  const paths = (payload.all ?? [payload]).map(({ path }) => path);
  return canMoveInto(paths, into) ? [paths, into] : undefined;
}

/**
 * Moves the project's files to the `data-folder` that they are dropped on, and imports others there, or else into
 * `folder`. `hint` says what would happen, while some are held over it.
 */
export function useFileDrops(folder: string, onDropped: (into: string) => void) {
  const [hint, setHint] = useState<string>();
  const onDragOver = (event: DragEvent): void => {
    const move = moveIn(event);
    const into = (namedFolder(event) ?? folder) || project().name;
    setHint(
      move ? `Move to ${into}` : carriesFiles(event) && canImport() ? `Import into ${into}` : undefined,
    );
    if (!move && !carriesFiles(event)) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = move ? 'move' : 'copy';
  };
  const onDragLeave = ({ currentTarget, relatedTarget }: DragEvent): void => {
    if (!currentTarget.contains(relatedTarget as Node | null)) setHint(undefined);
  };
  const onDrop = (event: DragEvent): void => {
    const move = moveIn(event);
    setHint(undefined);
    if (!move && !carriesFiles(event)) return;
    event.preventDefault();
    if (move) {
      attempt(() => moveInto(...move));
      return;
    }
    const into = namedFolder(event) ?? folder;
    onDropped(into);
    attempt(async () => importFiles(await droppedFiles(event.dataTransfer), into));
  };
  return { hint, handlers: { onDragEnter: onDragOver, onDragOver, onDragLeave, onDrop } };
}
