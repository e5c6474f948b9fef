// All that a project's files say of each other at one moment.

import { standInEnding } from '../../modules/maps/stand-ins.js';
import { isTiledProject } from '../../modules/maps/tiled-projects.js';
import type { Runtime } from '../../runtime/runtime.js';
import { extensionOf, folderOf, isAtOrBelow, stemOf, within } from '../paths.js';
import { ReferenceFinder } from './find-references.js';
import { Layout, placesAfter, type LayoutFacts, type Move } from './layout.js';
import type { Reference } from './reference.js';

/** A reference, with the file that holds it. */
export interface Usage {
  readonly file: string;
  readonly reference: Reference;
}

export class Survey {
  readonly finder: ReferenceFinder;
  readonly layout: Layout;
  readonly texts: ReadonlyMap<string, string>;
  readonly references: ReadonlyMap<string, readonly Reference[]>;

  /** `texts` has each file that may hold paths. */
  constructor(runtime: Runtime, facts: Omit<LayoutFacts, 'projects'>, texts: ReadonlyMap<string, string>) {
    const tiledProjects = [...texts].flatMap(([path, text]) => (isTiledProject(path) ? text : []));
    this.finder = new ReferenceFinder(runtime, tiledProjects);
    this.texts = texts;
    this.references = new Map([...texts].map(([path, text]) => [path, this.finder.inFile(path, text)]));
    const projects = new Map<string, string>();
    this.layout = new Layout({ ...facts, projects });
    for (const [path, references] of this.references)
      for (const reference of /\.ldtk$/i.test(path) ? references : [])
        if (/\.ldtkl$/i.test(reference.value))
          projects.set(this.layout.targetOf(path, reference)?.files[0] ?? '', path);
  }

  /** What refers to these files or into these folders, from outside them. */
  usagesOf(paths: readonly string[]): Usage[] {
    const chosen = new Set(
      this.layout.facts.paths.filter((path) => paths.some((each) => isAtOrBelow(path, each))),
    );
    return [...this.references].flatMap(([file, references]) =>
      (chosen.has(file) ? [] : references)
        .filter((reference) => this.layout.targetOf(file, reference)?.files.some((path) => chosen.has(path)))
        .map((reference) => ({ file, reference })),
    );
  }

  /** The further moves of files that are found by another's name: the formats of "theme.{ogg,mp3}", and a map's stand-ins. */
  companionsOf(moves: readonly Move[]): Move[] {
    const placeOf = placesAfter(moves);
    const companions = new Map<string, string>();
    for (const path of this.layout.facts.paths.filter((each) => each.endsWith(standInEnding))) {
      const map = path.slice(0, -standInEnding.length).replace(/(?<=\.ldtk)\.[^/]*$/i, '');
      if (placeOf(path) === path && placeOf(map) !== map)
        companions.set(path, placeOf(map) + path.slice(map.length));
    }
    for (const [file, references] of this.references) {
      for (const reference of references.filter(({ value, pattern }) => !pattern && value.endsWith('}'))) {
        const files =
          this.layout.targetOf(file, reference)?.files.filter((path) => this.layout.find(path)) ?? [];
        const moved = files.find((path) => placeOf(path) !== path);
        if (moved === undefined) continue;
        for (const path of files) {
          const to = within(folderOf(placeOf(moved)), stemOf(placeOf(moved)) + extensionOf(path));
          if (placeOf(path) === path) companions.set(path, to);
          else if (placeOf(path) !== to)
            throw new Error(
              `${file} names "${reference.value}", so those files must share a name and keep their extensions.`,
            );
        }
      }
    }
    return [...companions].map(([from, to]) => ({ from, to }));
  }
}
