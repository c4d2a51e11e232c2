import { createStore, get, set } from 'idb-keyval';
import type { FileHandle } from './file-pickers.ts';

const KEPT_FILES = 10;
const LARGEST_COPY_BYTES = 5_000_000;
const KEY = 'files';

/** A way back to the file itself, or, where the browser gives none, a copy of it. */
export type RecentSource = { handle: FileHandle } | { bytes: Uint8Array };
export type RecentEntry = RecentSource & { token: string; name: string; usedMs: number };

async function isSameFile(entry: RecentEntry, name: string, source: RecentSource): Promise<boolean> {
  if ('handle' in entry && 'handle' in source) return entry.handle.isSameEntry(source.handle);
  return 'bytes' in entry && 'bytes' in source && entry.name === name;
}

/** Recent files in IndexedDB, newest first. Where storage is forbidden or full, the list is just shorter. */
export class RecentStore {
  readonly #store = createStore('fabric-lab', 'recent');

  async entries(): Promise<RecentEntry[]> {
    try {
      return (await get<RecentEntry[]>(KEY, this.#store)) ?? [];
    } catch {
      return [];
    }
  }

  async add(name: string, source: RecentSource): Promise<void> {
    if ('bytes' in source && source.bytes.length > LARGEST_COPY_BYTES) return;
    const entries = await this.entries();
    const matches = await Promise.all(
      entries.map((entry) => isSameFile(entry, name, source).catch(() => false)),
    );
    const token = entries[matches.indexOf(true)]?.token ?? newToken();
    const others = entries.filter((entry) => entry.token !== token);
    await this.#replace([{ ...source, token, name, usedMs: Date.now() }, ...others].slice(0, KEPT_FILES));
  }

  async remove(token: string): Promise<void> {
    await this.#replace((await this.entries()).filter((entry) => entry.token !== token));
  }

  async #replace(entries: RecentEntry[]): Promise<void> {
    try {
      await set(KEY, entries, this.#store);
    } catch (error) {
      console.warn('The recent files were not stored:', error);
    }
  }
}

/** `crypto.randomUUID` is missing when a classroom serves the app over plain HTTP. */
export function newToken(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
