import type { Entry } from '../../runtime/assets/resource-table.js';
import type { Picture } from '../../runtime/platform.js';
import type { Runtime } from '../../runtime/runtime.js';
import { derivationOf } from '../../runtime/assets/images.js';
import { unreadable } from '../../runtime/assets/load-failures.js';

const isCopied = (entry: Entry, builtInTypes: object): boolean =>
  [...entry.users].some(
    (user) =>
      derivationOf(user.path) !== undefined ||
      !(user.typeName in builtInTypes) ||
      isCopied(user, builtInTypes),
  );

/** Whether anything but the renderer may hold on to a picture: a checkpoint, or the author's own drawing. */
function mayBeHeld({ journal, nodes, screenCode, types }: Runtime): boolean {
  const isScripted = [...nodes.screens.keys()].some((name) => screenCode.hasFunctions(name));
  return journal.log !== undefined || isScripted || types.defined().some(([, spec]) => 'draw' in spec);
}

/** Gives a loaded image its file's new pixels, touching nothing else. Gives false if that would not be enough. */
export async function swapImage(runtime: Runtime, path: string): Promise<boolean> {
  const { core, resources } = runtime;
  const entry = resources.table.get(path, 'image');
  if (!entry?.loaded || isCopied(entry, resources.builtInTypes) || mayBeHeld(runtime)) return false;
  const former = entry.loaded.value as Picture;
  const bytes = await resources.files.read(path);
  const picture = await resources.platform.decodeImage(bytes).catch((cause: unknown) => {
    throw unreadable(path, 'an image', cause, bytes);
  });
  // Grids, colliders and bounds go by the size.
  if (entry.isDropped || picture.width !== former.width || picture.height !== former.height) return false;
  for (const each of resources.table.at(path)) {
    if (each.loaded?.value === former)
      Object.assign(each, { loaded: { value: picture }, loading: Promise.resolve(picture) });
  }
  resources.pictures[core.assetId(path)] = picture;
  resources.onArtChanged();
  return true;
}
