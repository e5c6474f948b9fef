import { fault, type Fault } from './fault.js';

const maxPixels = 1e8;

/** A value of a JSON file, which knows the way to itself. A key that is null counts as absent. */
export class JsonNode {
  readonly value: unknown;
  readonly #parent: JsonNode | undefined;
  readonly #key: string | number;

  constructor(value: unknown, parent?: JsonNode, key: string | number = '') {
    this.value = value ?? undefined;
    this.#parent = parent;
    this.#key = key;
  }

  get isPresent(): boolean {
    return this.value !== undefined;
  }

  /** Such as "levels[0].pxWid". */
  get #path(): string {
    const [before, key] = [this.#parent ? this.#parent.#path : '', this.#key];
    return typeof key === 'number' ? `${before}[${String(key)}]` : before === '' ? key : `${before}.${key}`;
  }

  at(key: string | number): JsonNode {
    const { value } = this;
    if (value !== undefined && typeof value !== 'object')
      throw this.#expected(typeof key === 'number' ? 'a list' : 'an object');
    return new JsonNode(value && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined, this, key);
  }

  /** Empty if it is absent. */
  list(): JsonNode[] {
    if (this.value !== undefined && !Array.isArray(this.value)) throw this.#expected('a list');
    return ((this.value ?? []) as unknown[]).map((item, index) => new JsonNode(item, this, index));
  }

  text(otherwise?: string): string {
    const value = this.value ?? otherwise;
    if (typeof value !== 'string') throw this.#expected('text');
    return value;
  }

  /** A level's or a layer's name, which becomes part of a path. */
  identifier(): string {
    if (!/^[^\s#/\\]+$/.test(this.text())) throw this.#expected('an identifier');
    return this.text();
  }

  /** The path of another file. */
  file(): string {
    if (this.text() === '') throw this.#expected('a path');
    return this.text();
  }

  number(otherwise?: number, min = -maxPixels, max = maxPixels): number {
    const value = this.value ?? otherwise;
    if (typeof value !== 'number' || value < min || value > max)
      throw this.#expected(`a number from ${String(min)} to ${String(max)}`);
    return value;
  }

  whole(min = 0, max = maxPixels): number {
    if (!Number.isInteger(this.number(undefined, min, max))) throw this.#expected('a whole number');
    return this.value as number;
  }

  pair(): [number, number] {
    return [this.at(0).number(), this.at(1).number()];
  }

  /** `predicate` follows the way to the value. */
  fault(predicate: string, code: Fault['code'] = 'INVALID_MAP'): Fault {
    return fault(code, `${this.#path || 'The file'} ${predicate}.`);
  }

  #expected(what: string): Fault {
    return this.fault(
      this.isPresent ? `must be ${what}, not ${JSON.stringify(this.value).slice(0, 40)}` : 'is missing',
    );
  }
}
