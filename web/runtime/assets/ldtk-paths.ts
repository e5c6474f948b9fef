/** What a path such as "world.ldtk#Level_0" names. The map of a layer's tiles or values has "#Walls#tiles" after that. */
export interface LdtkPath {
  readonly file: string;
  /** Empty for the first. */
  readonly level: string;
  readonly part: string | undefined;
}

export function splitLdtkPath(path: string): LdtkPath | undefined {
  const [, file, level = '', part] =
    /^(?!data:)(.*?\.ldtk(?:\?[^#]*)?)(?:#([^#/]*)(?:#([^/]+))?)?$/is.exec(path) ?? [];
  return file === undefined ? undefined : { file, level, part };
}
