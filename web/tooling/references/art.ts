// The paths in atlases, bitmap fonts, audio sprites and themes. Exporters often save a path that led somewhere only
// on the artist's disk, so the readers of these look in several places, and so does this.

import { extensionOf, nameOfFile, stemOf } from '../paths.js';
import { dataReferencesAt, fromFile, referencesAt, type Lookup, type Reference } from './reference.js';
import { nodesAt, spanAt, stringsIn, type SourceNode } from './source-tree.js';

const beside = (saved: string): string => nameOfFile(saved.replaceAll('\\', '/'));

/** As `imagePaths` in web/runtime/assets/atlases.ts. */
function sheetsAt(nodes: readonly SourceNode[]): Reference[] {
  return referencesAt(nodes, 'declared', (saved, file) => {
    const namesakes = [extensionOf(saved), '.png'].map((extension) => stemOf(file) + extension);
    return fromFile(saved, beside(saved), ...(nodes.length === 1 ? namesakes : []));
  });
}

/** An atlas that names no image has the one of its own name. `around` would name another. */
function unnamedSheet(
  { inside = 0 }: SourceNode,
  quoting: '"' | 'xml',
  around: [string, string],
): Reference[] {
  const node = { key: '', children: [], span: spanAt(inside, '', quoting) };
  return sheetsAt([node]).map((reference) => ({ ...reference, around }));
}

export function referencesInJsonAtlas(root: SourceNode): Reference[] {
  const images = [['textures', 'image'], ['image'], ['meta', 'image']].map((keys) => nodesAt(root, ...keys));
  const packs = referencesAt(nodesAt(root, 'meta', 'related_multi_packs'), 'declared');
  const named = images.find((nodes) => nodes.length > 0);
  if (named) return [...sheetsAt(named), ...packs];
  const [holder] =
    nodesAt(root, 'frameSize').length > 0 ? [root] : [...nodesAt(root, 'textures'), ...nodesAt(root, 'meta')];
  const sheet = holder
    ? unnamedSheet(holder, '"', ['"image": "', holder.children.length > 0 ? '", ' : '"'])
    : unnamedSheet(root, '"', ['"meta": { "image": "', '" }, ']);
  return [...sheet, ...packs];
}

export function referencesInStarling(root: SourceNode): Reference[] {
  const images = nodesAt(root, 'imagePath');
  return images.length > 0 ? sheetsAt(images) : unnamedSheet(root, 'xml', [' imagePath="', '"']);
}

/** The first group of each match that has one. `pattern` has the flags `d` and `g`. */
function rawStrings(text: string, pattern: RegExp): SourceNode[] {
  return [...text.matchAll(pattern)].flatMap((match) => {
    const group = match.findIndex((each, index) => index > 0 && !!each);
    const [start, end] = match.indices?.[group] ?? [];
    return start === undefined
      ? []
      : { key: '', children: [], span: spanAt(start, text.slice(start, end), 'raw') };
  });
}

/** A page is the first line that is no "key: value", and then the first after each empty line. */
export function referencesInLibGdx(text: string): Reference[] {
  let isPage = true;
  const pages = [...text.matchAll(/([ \t]*)([^\r\n]*)(?:\r\n?|\n|$)/g)].flatMap(
    ({ 1: indent = '', 2: line = '', index }) => {
      if (line === '') isPage = true;
      if (line === '' || !isPage || (line.includes(':') && !/^[a-z]:[\\/]/i.test(line))) return [];
      isPage = false;
      return { key: '', children: [], span: spanAt(index + indent.length, line.trimEnd(), 'raw') };
    },
  );
  return sheetsAt(pages);
}

function pagesAt(nodes: readonly SourceNode[]): Reference[] {
  return referencesAt(nodes, 'declared', (saved, file) =>
    fromFile(
      /^(.:|\\\\)/.test(saved) ? beside(saved) : saved,
      ...(nodes.length === 1 ? [`${stemOf(file)}.png`] : []),
    ),
  );
}

export function referencesInFontText(text: string): Reference[] {
  const pages = rawStrings(text, /^[ \t]*page[ \t].*?\bfile[ \t]*=(?:"(.*?)"(?=\s|$)|(\S+))/dgim);
  // A name with a space in it would need the quotes.
  return pagesAt(pages).map((page) => (text[page.start - 1] === '"' ? page : { ...page, quoting: 'word' }));
}

/** BMFont's XML or JSON, or the JSON of a grid. */
export function referencesInFont(root: SourceNode): Reference[] {
  const [font = root] = nodesAt(root, 'font');
  const strings = stringsIn(font.children.filter(({ key }) => ['image', 'pages', 'page'].includes(key)));
  return pagesAt(strings.filter(({ key }) => ['image', 'pages', 'page', 'file'].includes(key)));
}

/** As `placesOf` in web/modules/sound/audio-sprites.ts. */
export function referencesInAudioSprite(root: SourceNode): Reference[] {
  const files = root.children.filter(({ key }) => ['resources', 'urls', 'src'].includes(key));
  return referencesAt(files, 'declared', (path): Lookup[] => [
    ...fromFile(path, beside(path)),
    { base: 'assets', path },
  ]);
}

const themeKeys = ['extends', 'styles', 'icons', 'sounds', 'fontFile', 'bitmapFont'];

/** Nothing marks a theme as one, so this goes by its keys. */
export const isTheme = (root: SourceNode): boolean =>
  root.children.some(({ key }) => themeKeys.includes(key)) &&
  nodesAt(root, 'sounds').every(
    ({ span, children }) => !span && children.every(({ key }) => /^(focus|click|change|close)$/.test(key)),
  ) &&
  root.children.every((member) => member.key === 'styles' || nodesAt(member, 'components').length === 0);

export function referencesInTheme(root: SourceNode): Reference[] {
  const isPath = ({ key, parent }: SourceNode): boolean =>
    ['$schema', 'image', 'fontFile', 'bitmapFont'].includes(key) ||
    (parent?.parent === root && ['icons', 'sounds'].includes(parent.key));
  const strings = stringsIn([root]);
  // It may be the game's own data after all.
  return [
    ...referencesAt(strings.filter(isPath), 'evident', (path) => [
      ...fromFile(path),
      { base: 'assets', path },
    ]),
    ...dataReferencesAt(strings.filter((node) => !isPath(node))),
  ];
}
