// Files of the user's own computer, which reach the page by a dialog or a drop.

import { isPrivateName } from '../../../tooling/dev-server/protocol.js';

export interface LocalFile {
  /** The file's path, starting at the dropped folder if it is in one. */
  readonly path: string;
  readonly open: () => Promise<Blob>;
}

export const asLocalFile = (file: File): LocalFile => ({
  path: file.name,
  open: () => Promise.resolve(file),
});

/** Gives none if the user cancels. */
export function chooseFiles(options: { accept?: string; multiple?: boolean }): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

async function filesAt(entry: FileSystemEntry, path = entry.name): Promise<LocalFile[]> {
  if (entry.isFile)
    return [
      {
        path,
        open: () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      },
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: LocalFile[] = [];
  // A long listing comes in parts, and then an empty one.
  for (;;) {
    const part = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (part.length === 0) return found;
    for (const each of part.filter(({ name }) => !isPrivateName(name)))
      found.push(...(await filesAt(each, `${path}/${each.name}`)));
  }
}

/**
 * The dropped files, and the contents of dropped folders except hidden files. Call it during the drop event:
 * the browser forgets them afterwards.
 */
export async function droppedFiles({ items }: DataTransfer): Promise<LocalFile[]> {
  const lists = [...items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesAt(entry);
    return file ? [asLocalFile(file)] : [];
  });
  return (await Promise.all(lists)).flat();
}
