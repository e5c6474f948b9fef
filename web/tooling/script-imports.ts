import { init, parse } from 'es-module-lexer/minimal';

export interface Import {
  readonly specifier: string;
  /** The offset of its closing quote. */
  readonly end: number;
  readonly isDynamic: boolean;
}

export const isLocal = (specifier: string): boolean => /^\.{0,2}\/(?!\/)/.test(specifier);

const pluginEditors = 'orrery2d/plugin-editors/';

/** Where in a game's site the editor finds a module that imports this one of a package. */
export const pluginEditorPath = (specifier: string): string => `${pluginEditors}${specifier}.js`;

/** The specifier for a path that `pluginEditorPath` gave. */
export const specifierOfPluginEditor = (path: string): string | undefined =>
  path.startsWith(pluginEditors) ? path.slice(pluginEditors.length).replace(/\.js$/, '') : undefined;

/** The modules that a script names in plain text. A script that cannot be read has none: the browser says why. */
export async function importsOf(source: string): Promise<Import[]> {
  await init();
  try {
    return parse(source)[0].flatMap(({ n: specifier, e: end, d: dynamicStart }) => {
      const isDynamic = dynamicStart >= 0;
      return specifier === undefined ? [] : { specifier, end: isDynamic ? end - 1 : end, isDynamic };
    });
  } catch {
    return [];
  }
}

export const lineOf = ({ end }: Import, source: string): number => source.slice(0, end).split('\n').length;
