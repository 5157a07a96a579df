/** The latest of a series. Each reader keeps a mark, and asks for what has come since. */
export class Backlog<Item> {
  /** How many there have ever been. */
  count = 0;
  readonly #items: Item[] = [];

  constructor(private readonly capacity: number) {}

  get last(): Item | undefined {
    return this.#items.at(-1);
  }

  add(item: Item): void {
    this.count += 1;
    if (this.#items.push(item) > this.capacity) this.#items.shift();
  }

  since(mark: number): Item[] {
    return mark < this.count ? this.#items.slice(mark - this.count) : [];
  }
}
