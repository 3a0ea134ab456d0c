// The keyboard's way from a page to its source: a mark that steps through what the author wrote.
import { signal } from "@preact/signals";
import type { Passage } from "../engine/protocol";
import type { Preview, Shown } from "./preview";

export interface Mark {
  shown: Shown;
  page: number;
  index: number;
  passage: Passage;
}

export class Walk {
  private readonly last = signal<Mark | null>(null);

  constructor(private readonly preview: Preview) {}

  /** None once the pages have changed under it. */
  get mark(): Mark | null {
    return this.last.value?.shown === this.preview.shown.value ? this.last.value : null;
  }

  end(): void {
    this.last.value = null;
  }

  /** With no mark, it starts at the top of `firstPage`. Pages with nothing of the author's are passed over. */
  async step(by: 1 | -1, firstPage: number): Promise<void> {
    const shown = this.preview.shown.peek();
    const from = this.mark ?? { page: firstPage, index: -by };
    for (let page = from.page; shown?.sizes[page]; page += by) {
      const passages = await this.preview.passagesOf(page);
      // Keys may come faster than answers, so the mark is read again after the wait.
      const index = page === from.page ? (this.mark ?? from).index + by : by > 0 ? 0 : passages.length - 1;
      const passage = passages[index];
      if (passage) return void (this.last.value = { shown, page, index, passage });
    }
  }
}
