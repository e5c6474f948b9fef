// The strings in scripts, pages and style sheets that may name a file.

import { fromFile, type Lookup, type Reference } from './reference.js';
import { spanAt, type Quoting } from './source-tree.js';

/** A path is on one line, so a quote in a regular expression or in prose can upset no more than that line. */
const token =
  /(?<!:)\/\/.*|\/\*[^]*?\*\/|(["'`])((?:(?!\1)[^\\\r\n]|\\.){0,1000})\1|\burl\((?!["'])([^\s()]+)\)/g;

const quoted = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** A script may import "./hero.ts" as "./hero.js" or "./hero". */
const importedAs = (path: string): Lookup[] =>
  fromFile(path, path.replace(/\.js$/, '.ts'), `${path}.ts`, `${path}.js`);

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

/** What comes before the name of a scene. */
const beforeSceneName = /(\bscenes\.(get|has)\(|\.show\(|\b(screen|scene):|\bscene\??\.name\s*[=!]==?)\s*$/;

export function referencesInCode(text: string, isScript: boolean): Reference[] {
  return [...text.matchAll(token)].flatMap(
    ({ 0: whole, 1: quote, 2: literal, 3: url, index }): Reference[] => {
      const raw = literal ?? url ?? '';
      const lead = text.slice(Math.max(0, index - 24), index);
      if (!/[./]/.test(raw)) {
        // Unless the code itself gives a scene that name.
        if (!quote || !beforeSceneName.test(lead) || text.includes(`name: ${whole}`)) return [];
        return [{ ...spanAt(index + 1, raw, quote as Quoting), certainty: 'code', isSceneName: true }];
      }
      if (/^\.\/?$/.test(raw)) return [];
      const [start, end] = [index + (quote ? 1 : 'url('.length), index + whole.length];
      const isImport = /\b(from|import)\s*\(?\s*$/.test(lead);
      if (isImport && isScript && !/^[./]/.test(raw)) return [];
      const isAddress = isImport || !isScript || /^\s*,\s*import\.meta\.url/.test(text.slice(end, end + 40));
      const referenceTo = (part: string): Reference => {
        const span = spanAt(start, part, (quote ?? 'raw') as Quoting);
        const path = isAddress ? decoded(span.value) : span.value;
        const inGame: Lookup[] = [{ base: 'assets', path }, { base: 'project', path }, ...fromFile(path)];
        const lookups = isImport ? importedAs(path) : isAddress ? fromFile(path) : inGame;
        return { ...span, value: path, certainty: 'code', isAddress, lookups: () => lookups };
      };
      const parts = quote === '`' ? raw.split(/\$\{.*?\}/) : [raw];
      if (parts.length === 1) return [referenceTo(isAddress ? raw.replace(/[?#].*/, '') : raw)];
      // Of `levels/${name}.json`, the folder can be rewritten, and the rest only matched.
      const folder = /^.*\//.exec(parts[0] ?? '')?.[0] ?? '';
      const rest = parts.map((part, at) => quoted(at === 0 ? part.slice(folder.length) : part));
      if (folder === '' && !/\.\w+$/.test(raw)) return [];
      const pattern = new RegExp(`^${rest.join('[^/]*')}$`);
      return [{ ...referenceTo(folder), pattern }, ...(folder ? [referenceTo(folder)] : [])];
    },
  );
}
