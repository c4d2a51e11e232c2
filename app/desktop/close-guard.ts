import type { CloseChoice } from './dialogs.ts';

export interface Closable {
  ask(): Promise<CloseChoice>;
  /** Tells the page to save; the outcome comes back through `saveEnded`. */
  requestSave(): void;
  /** Closes without asking again. */
  close(): void;
}

/** Keeps a window with unsaved edits open until they are saved or given up. */
export class CloseGuard {
  edited = false;
  #state: 'idle' | 'asking' | 'saving' = 'idle';

  constructor(private readonly window: Closable) {}

  async onClose(event: { preventDefault(): void }): Promise<void> {
    if (!this.edited) return;
    event.preventDefault();
    if (this.#state === 'asking') return;
    this.#state = 'asking';
    const choice = await this.window.ask();
    this.#state = choice === 'save' ? 'saving' : 'idle';
    if (choice === 'save') this.window.requestSave();
    if (choice === 'discard') this.window.close();
  }

  saveEnded(saved: boolean): void {
    if (this.#state !== 'saving') return;
    this.#state = 'idle';
    if (saved) this.window.close();
  }
}
