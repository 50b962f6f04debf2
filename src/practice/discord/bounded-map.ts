/** A map that forgets its oldest entries, a tenth at a time so that adding stays cheap. */
export class BoundedMap<Key, Value> extends Map<Key, Value> {
  readonly #limit: number;

  constructor(limit: number) {
    super();
    this.#limit = limit;
  }

  override set(key: Key, value: Value): this {
    super.set(key, value);
    if (this.size <= this.#limit) return this;
    for (const oldest of this.keys()) {
      if (this.size <= this.#limit * 0.9) break;
      this.delete(oldest);
    }
    return this;
  }
}
