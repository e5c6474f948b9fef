// Reads the package's type declarations, for the reference.

import { join, resolve } from 'node:path';
import ts from 'typescript';
import { typedEntries } from '../support/entries.js';
import { root } from '../support/paths.js';
import { withPlainTypes } from './plain-types.js';

export interface Member {
  readonly name: string;
  readonly signature: string;
  readonly doc: string;
}

export interface Declared {
  readonly name: string;
  readonly kind: 'function' | 'class' | 'type' | 'base';
  readonly doc: string;
  /** Of a function, or of a type that has no members. */
  readonly signatures: readonly string[];
  readonly bases: readonly string[];
  readonly members: readonly Member[];
}

export interface Entry {
  /** As it is imported. */
  readonly name: string;
  /** Its exports, and then the unexported classes and interfaces that they extend. */
  readonly declared: readonly Declared[];
  /** What it passes on from a library. */
  readonly borrowed: readonly string[];
}

const isOurs = (node: ts.Node) => resolve(node.getSourceFile().fileName).startsWith(join(root, 'dist'));

const oneLine = (text: string) =>
  text
    .replace(/\/\*\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ')
    .replaceAll('; }', ' }')
    .replace(/^(export |declare |abstract |function )+|;$/g, '');

/** A function without its type parameters, which say more to a compiler than to a reader. */
function signatureOf(node: ts.Node): string {
  if (ts.isGetAccessor(node)) return `${node.name.getText()}: ${oneLine(node.type?.getText() ?? '')}`;
  if (!ts.isFunctionLike(node) || !node.typeParameters) return oneLine(node.getText());
  const { text } = node.getSourceFile();
  return oneLine(
    text.slice(node.getStart(), node.typeParameters.pos - 1) + text.slice(node.parameters.pos - 1, node.end),
  );
}

function signaturesOf(symbol: ts.Symbol): string[] {
  const nodes = symbol.declarations ?? [];
  const getter = nodes.find(ts.isGetAccessor);
  if (!getter) return nodes.map(signatureOf).map(withPlainTypes);
  const setter = nodes.find(ts.isSetAccessor);
  if (!setter) return [`readonly ${signatureOf(getter)}`];
  const written = setter.parameters[0]?.type?.getText() ?? '';
  return [signatureOf(getter) + (written === getter.type?.getText() ? '' : ` (set: ${oneLine(written)})`)];
}

class Reader {
  readonly #checker: ts.TypeChecker;

  constructor(checker: ts.TypeChecker) {
    this.#checker = checker;
  }

  target(symbol: ts.Symbol): ts.Symbol {
    return symbol.flags & ts.SymbolFlags.Alias ? this.#checker.getAliasedSymbol(symbol) : symbol;
  }

  basesOf(symbol: ts.Symbol): ts.Symbol[] {
    const [node] = symbol.declarations ?? [];
    const clauses = node && (ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) && node.heritageClauses;
    return (clauses || [])
      .filter(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
      .flatMap(({ types }) =>
        types.flatMap(({ expression }) => this.#checker.getSymbolAtLocation(expression) ?? []),
      )
      .map((base) => this.target(base))
      .filter((base) => base.declarations?.some(isOurs));
  }

  describe(symbol: ts.Symbol, isExported: boolean): Declared {
    const { name, flags } = symbol;
    const isType = flags & ts.SymbolFlags.Type;
    const bases = this.basesOf(symbol);
    const members = isType && !this.#refinesClass(symbol) ? this.#membersOf(symbol, bases) : [];
    const kind = !isExported ? 'base' : flags & ts.SymbolFlags.Class ? 'class' : isType ? 'type' : 'function';
    const isWhole = !isType || (flags & ts.SymbolFlags.TypeAlias && members.length === 0);
    const signatures = isWhole ? (this.#spellOutNames(symbol) ?? signaturesOf(symbol)) : [];
    return {
      name,
      kind,
      doc: this.#docOf(symbol),
      signatures,
      bases: bases.map((base) => base.name),
      members,
    };
  }

  /** An alias such as `Easing` takes its names from a generated list, which a reader cannot see. */
  #spellOutNames(symbol: ts.Symbol): string[] | undefined {
    const [node] = symbol.declarations ?? [];
    if (!node || !ts.isTypeAliasDeclaration(node) || !ts.isIndexedAccessTypeNode(node.type)) return undefined;
    const list = this.#checker.getTypeFromTypeNode(node.type.objectType);
    if (!this.#checker.isTupleType(list)) return undefined;
    const names = this.#checker
      .getTypeArguments(list as ts.TypeReference)
      .map((each) => this.#checker.typeToString(each));
    return [`type ${symbol.name} = ${names.join(' | ').replaceAll('"', "'")}`];
  }

  /** An alias such as `EntityWith` need not repeat the members of its class. */
  #refinesClass(symbol: ts.Symbol): boolean {
    if (!(symbol.flags & ts.SymbolFlags.TypeAlias)) return false;
    const members = this.#checker.getDeclaredTypeOfSymbol(symbol).getProperties();
    return members.some(({ declarations }) => declarations?.some(({ parent }) => ts.isClassLike(parent)));
  }

  #docOf(symbol: ts.Symbol): string {
    return ts.displayPartsToString(symbol.getDocumentationComment(this.#checker)).replaceAll('\r', '');
  }

  #membersOf(symbol: ts.Symbol, bases: readonly ts.Symbol[]): Member[] {
    const propertiesOf = (owner: ts.Symbol) => {
      const type = this.#checker.getDeclaredTypeOfSymbol(owner);
      return type.isUnion() ? [] : type.getProperties();
    };
    const inherited = new Set(bases.flatMap(propertiesOf).map(({ declarations }) => declarations?.[0]));
    return propertiesOf(symbol).flatMap((member) => {
      const [node] = member.declarations ?? [];
      if (!node || !isOurs(node) || inherited.has(node) || member.name.includes('#')) return [];
      const doc = this.#docOf(member);
      return signaturesOf(member).map((signature, index) => ({
        name: member.name,
        signature,
        doc: index ? '' : doc,
      }));
    });
  }
}

/** The package's entries, and the meaning of each error code. */
export function readDeclarations(): { entries: Entry[]; errorCodes: readonly Member[] } {
  const files = typedEntries();
  const program = ts.createProgram(
    files.map(({ file }) => file),
    { module: ts.ModuleKind.NodeNext, types: [], lib: ['lib.es5.d.ts'] },
  );
  const checker = program.getTypeChecker();
  const reader = new Reader(checker);
  const exportsOf = (file: string) => {
    const source = program.getSourceFile(file);
    const module = source && checker.getSymbolAtLocation(source);
    if (!module) throw new Error(`There is no ${file}: a release build writes it.`);
    return checker.getExportsOfModule(module).sort((a, b) => a.name.localeCompare(b.name, 'en'));
  };

  const listed = new Set<ts.Symbol>();
  const entries = files.map(({ name, file }): Entry => {
    const all = exportsOf(file);
    const own = all.filter((symbol) => reader.target(symbol).declarations?.some(isOurs));
    const exported = own.map((symbol) => reader.target(symbol));
    const reached = new Set(exported);
    for (const symbol of reached) for (const base of reader.basesOf(symbol)) reached.add(base);
    const fresh = [...reached].filter((symbol) => !listed.has(symbol));
    for (const symbol of fresh) listed.add(symbol);
    return {
      name,
      declared: fresh.map((symbol) => reader.describe(symbol, exported.includes(symbol))),
      borrowed: all.filter((symbol) => !own.includes(symbol)).map((symbol) => symbol.name),
    };
  });
  const errorCodes = exportsOf(join(root, 'dist/types/bridge/error-codes.d.ts'))
    .filter(({ name }) => name === 'ErrorCodes')
    .flatMap((symbol) => reader.describe(symbol, false).members);
  return { entries, errorCodes };
}
