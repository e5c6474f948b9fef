import type { Runtime } from '../../runtime/runtime.js';

/** A site, or on disk a folder. */
const placeOf = (url: URL): string => (url.protocol === 'file:' ? new URL('.', url).href : `${url.origin}/`);

/**
 * Another player's save names files, and must not make this machine read whatever that player likes. So online, files
 * come only from where the game's own have come from.
 */
export function addressCheckFor({ resources: { files, platform, table } }: Runtime): (url: URL) => void {
  const places = [platform.base, ...table.all().map(({ path }) => files.urlOf(path))].map(placeOf);
  const known = [...new Set(places)];
  return (url) => {
    if (url.protocol === 'data:' || known.some((place) => url.href.startsWith(place))) return;
    throw new Error(
      "an online game reads only from its assets' site or folder, and from those that it had loaded a file from before",
    );
  };
}
