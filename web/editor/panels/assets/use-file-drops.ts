import { useState, type DragEvent } from 'react';
import { payloadOf, carriesFiles } from '../../model/editing/drag-and-drop.js';
import { canImport, importFiles } from '../../model/files/import-files.js';
import { droppedFiles } from '../../model/files/local-files.js';
import { ask, attempt } from '../../model/notices.js';
import { folderOf, nameOfFile } from '../../model/paths.js';
import { renameFile } from '../../model/files/file-commands.js';
import { project } from '../../model/state.js';

async function askToMove(path: string, into: string): Promise<void> {
  const title = `Move ${nameOfFile(path)} to ${into || project().name}?`;
  if (await ask({ title, text: 'Files and code that name it are not changed.', choices: ['Move'] }))
    await renameFile(path, [into, nameOfFile(path)].filter(Boolean).join('/'));
}

const namedFolder = ({ target }: DragEvent): string | undefined =>
  (target as Element).closest<HTMLElement>('[data-folder]')?.dataset.folder;

/** The project's own file or folder that is held over another folder, which it could go into. */
function moveIn(event: DragEvent): [path: string, into: string] | undefined {
  const [payload, into] = [payloadOf(event), namedFolder(event)];
  if (payload?.type !== 'file' || into === undefined) return undefined;
  const staysPut = into === folderOf(payload.path) || `${into}/`.startsWith(`${payload.path}/`);
  return staysPut ? undefined : [payload.path, into];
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
      attempt(() => askToMove(...move));
      return;
    }
    const into = namedFolder(event) ?? folder;
    onDropped(into);
    attempt(async () => importFiles(await droppedFiles(event.dataTransfer), into));
  };
  return { hint, handlers: { onDragEnter: onDragOver, onDragOver, onDragLeave, onDrop } };
}
