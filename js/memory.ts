/** Some values that outlast a reload. Where a page may not use the storage, they last until then. */
export class Memory<Values extends object> {
  constructor(
    private readonly storage: "localStorage" | "sessionStorage",
    private readonly key: string,
    readonly values: Values,
  ) {
    this.attempt(() => Object.assign(values, JSON.parse(window[storage].getItem(key) ?? "{}")));
  }

  keep(changes: Partial<Values>): void {
    const text = JSON.stringify(Object.assign(this.values, changes));
    this.attempt(() => window[this.storage].setItem(this.key, text));
  }

  private attempt(use: () => void): void {
    try {
      use();
    } catch {
      // A sandboxed frame has no storage, and any may be full.
    }
  }
}

/** How a view was left. */
export type ViewMemory = Memory<{ flagMode: boolean; zoom: number | null }>;
