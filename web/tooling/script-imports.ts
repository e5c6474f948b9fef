import { init, parse } from 'es-module-lexer/minimal';

export interface Import {
  readonly specifier: string;
  /** The offset of its closing quote. */
  readonly end: number;
  readonly isDynamic: boolean;
}

export const isLocal = (specifier: string): boolean => /^\.{0,2}\/(?!\/)/.test(specifier);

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
