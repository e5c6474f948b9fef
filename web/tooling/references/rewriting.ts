// Writes paths anew, so that after a move each names the file that it named before.

import { extensionOf, folderOf, nameOfFile, relativeTo, stemOf, within } from '../paths.js';
import { placesAfter, type Layout, type Move, type Target } from './layout.js';
import type { Reference } from './reference.js';
import { escapedLike } from './source-tree.js';

/** A reference that a move would break, and its new value. */
export interface Correction {
  readonly reference: Reference;
  readonly value: string;
}

export class Rewriter {
  readonly placeOf: (path: string) => string;
  readonly before: Layout;
  readonly after: Layout;

  constructor(before: Layout, moves: readonly Move[]) {
    this.placeOf = placesAfter(moves);
    this.before = before;
    this.after = before.after(this.placeOf);
  }

  /** `file` is the one that holds the references, before the move. */
  corrections(file: string, references: readonly Reference[]): Correction[] {
    return references.flatMap((reference) => {
      const target = reference.pattern ? undefined : this.before.targetOf(file, reference);
      if (!target || this.#stillLeadsTo(target, this.placeOf(file), reference)) return [];
      const value = reference.isSceneName
        ? stemOf(this.placeOf(target.files[0] ?? ''))
        : this.#spell(target, this.placeOf(file), reference);
      return value === reference.value ? [] : { reference, value };
    });
  }

  /** Whether it leads to no file now, and to one after the move. */
  isMended(file: string, reference: Reference): boolean {
    const leadsToFile = (layout: Layout, holder: string): boolean =>
      !!layout.targetOf(holder, reference)?.files.some((path) => layout.find(path));
    return !leadsToFile(this.before, file) && leadsToFile(this.after, this.placeOf(file));
  }

  /** The files that a pattern matches, and would no longer match. */
  lostBy(file: string, reference: Reference): string[] {
    const matched = this.before.targetOf(file, reference)?.files ?? [];
    // A pattern in code keeps its matches when the folder before it is rewritten.
    const goesWithFolder = (path: string): boolean =>
      reference.certainty === 'code' &&
      this.placeOf(path) === within(this.placeOf(folderOf(path)), nameOfFile(path));
    const kept = new Set(this.after.targetOf(this.placeOf(file), reference)?.files);
    return matched.filter((path) => !kept.has(this.placeOf(path)) && !goesWithFolder(path));
  }

  /** A path that was right must not come to depend on where its reader looks next. */
  #stillLeadsTo({ files, rank }: Target, file: string, reference: Reference): boolean {
    const later = this.after.targetOf(file, reference);
    return !!later && later.rank <= rank && files.every((path, at) => later.files[at] === this.placeOf(path));
  }

  /** In the manner of the old value: with its "./", its backslashes, its list of formats and its fragment. */
  #spell({ files, base, rank, fragment }: Target, file: string, { value, isAddress }: Reference): string {
    const [old = ''] = files;
    const place = this.placeOf(old);
    const written = value.slice(0, value.length - fragment.length).replaceAll('\\', '/');
    const isFallback = rank > 0 && !isAddress && base === 'file';
    const isRooted = written.startsWith('/') && !isFallback;
    let path = isRooted ? this.after.facts.site + place : relativeTo(this.after.startOf(base, file), place);
    // What is written may stand for the extension, as ".{ogg,mp3}" does, or ".js" for ".ts".
    if (
      !isFallback &&
      extensionOf(place) === extensionOf(old) &&
      stemOf(written).normalize() === stemOf(old).normalize()
    )
      path = path.slice(0, path.length - extensionOf(place).length) + extensionOf(written);
    if (/^\.\//.test(written) || (isAddress && written.startsWith('../')))
      path = path.replace(/^(?!\.\.?(\/|$))/, './');
    if (written.endsWith('/')) path += '/';
    if (isAddress) path = path.replace(/[%#?]/g, encodeURIComponent);
    if (value.includes('\\') && !value.includes('/')) path = path.replaceAll('/', '\\');
    return path + fragment;
  }
}

/** The text with the corrections, which are in its order, and with no other change. */
export function corrected(text: string, corrections: readonly Correction[]): string {
  let [result, copied] = ['', 0];
  for (const { reference, value } of corrections) {
    const { start, end, quoting, around: [open, close] = ['', ''] } = reference;
    result += text.slice(copied, start) + open + escapedLike(text.slice(start, end), value, quoting) + close;
    copied = end;
  }
  return result + text.slice(copied);
}
