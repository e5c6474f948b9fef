import { fileName } from './files.js';

export const isTiledWorld = (path: string): boolean => /\.world$/i.test(fileName(path));

/** A page cannot list a folder, so this file has the names of the files beside a world, one on each line. */
export const listingOf = (world: string): string => world.replace(/\.world(?=$|\?)/i, '$&.files');
