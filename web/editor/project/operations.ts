// A change to several files of a built game, made to their texts in memory.

import { checkVersion, FileError, type Operation } from '../../tooling/dev-server/protocol.js';
import { isAtOrBelow } from '../../tooling/paths.js';

/** The texts that each removal took away, by its slot and path. */
export type Trash = Map<string, ReadonlyMap<string, string>>;

interface Memory {
  /** Each path that the change touches. Null stands for no file. */
  readonly files: Map<string, string | null>;
  /** Those that exist with no file in them. */
  readonly folders: Set<string>;
  readonly trash: Trash;
  readonly versionOf: (text: string) => string;
}

export function performOn({ files, folders, trash, versionOf }: Memory, operation: Operation): void {
  const put = (path: string, text: string, ifVersion: string | null): void => {
    const old = files.get(path) ?? null;
    checkVersion(path, old === null ? null : versionOf(old), { ifVersion });
    files.set(path, text);
  };
  /** An empty folder is among what it gives as its path and a slash. */
  const take = (top: string): Map<string, string> => {
    const taken = new Map<string, string>();
    for (const [path, text] of files) {
      if (text === null || !isAtOrBelow(path, top)) continue;
      taken.set(path, text);
      files.set(path, null);
    }
    for (const folder of folders)
      if (isAtOrBelow(folder, top) && folders.delete(folder)) taken.set(`${folder}/`, '');
    if (taken.size === 0) throw new FileError('NOT_FOUND', `There is no "${top}".`);
    return taken;
  };
  const putNew = (path: string, text: string): void => {
    if (path.endsWith('/')) folders.add(path.slice(0, -1));
    else put(path, text, null);
  };

  switch (operation.type) {
    case 'rewrite':
      put(operation.path, operation.text, operation.version);
      break;
    case 'move':
      for (const [path, text] of take(operation.from))
        putNew(operation.to + path.slice(operation.from.length), text);
      break;
    case 'makeFolder':
      folders.add(operation.path);
      break;
    case 'removeFolder':
      folders.delete(operation.path);
      break;
    case 'trash':
      trash.set(`${operation.slot}/${operation.path}`, take(operation.path));
      break;
    case 'restore':
      for (const [path, text] of trash.get(`${operation.slot}/${operation.path}`) ?? []) putNew(path, text);
  }
}
