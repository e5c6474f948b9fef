/** A map that lets go of the values that nobody else holds. */
export class WeakValues<Value extends object> {
  readonly #references = new Map<number, WeakRef<Value>>();
  #sizeToSweepAt = 0;

  get(key: number): Value | undefined {
    return this.#references.get(key)?.deref();
  }

  delete(key: number): void {
    this.#references.delete(key);
  }

  set(key: number, value: Value): Value {
    const references = this.#references.set(key, new WeakRef(value));
    if (references.size >= this.#sizeToSweepAt) {
      for (const [other, reference] of references) if (!reference.deref()) references.delete(other);
      this.#sizeToSweepAt = 2 * references.size + 1024;
    }
    return value;
  }
}
