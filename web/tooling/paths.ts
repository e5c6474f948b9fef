// Paths in a project, with "/" between their parts. The project's own folder is "".

export const nameOfFile = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
export const stemOf = (path: string): string => nameOfFile(path).replace(/(?<=.)\.[^.]*$/, '');
/** With its dot. */
export const extensionOf = (path: string): string => nameOfFile(path).slice(stemOf(path).length);
export const within = (folder: string, path: string): string => (folder ? `${folder}/${path}` : path);

/** The folders that hold a path, the outermost first. */
export const foldersAbove = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

export const isAtOrBelow = (path: string, folder: string): boolean => `${path}/`.startsWith(`${folder}/`);

/** Where a relative path leads from a folder. It starts with ".." if that is outside the project. */
export function resolveIn(folder: string, relative: string): string {
  const parts: string[] = [];
  for (const part of within(folder, relative).split('/')) {
    if (part === '..' && (parts.at(-1) ?? '..') !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** The reverse of `resolveIn`. */
export function relativeTo(folder: string, path: string): string {
  const [up = [], down = []] = [folder, path].map((each) => each.split('/').filter(Boolean));
  while (up.length > 0 && up[0] === down[0]) for (const parts of [up, down]) parts.shift();
  return [...up.map(() => '..'), ...down].join('/') || '.';
}
