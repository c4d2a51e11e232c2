import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';

const KEPT_FILES = 10;

function load(storeFile: string): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(readFileSync(storeFile, 'utf8')));
  } catch {
    // Missing on the first run; and a damaged list is not worth a dialog.
    return [];
  }
}

/** The paths used last, newest first, kept between runs. */
export class RecentList {
  #paths: string[];

  constructor(
    private readonly storeFile: string,
    private readonly onChange: () => void,
  ) {
    this.#paths = load(storeFile);
  }

  get paths(): readonly string[] {
    return this.#paths;
  }

  add(path: string): void {
    this.#store([path, ...this.#paths.filter((other) => other !== path)].slice(0, KEPT_FILES));
  }

  remove(path: string): void {
    this.#store(this.#paths.filter((other) => other !== path));
  }

  clear(): void {
    this.#store([]);
  }

  #store(paths: string[]): void {
    this.#paths = paths;
    try {
      mkdirSync(dirname(this.storeFile), { recursive: true });
      writeFileSync(this.storeFile, JSON.stringify(paths));
    } catch (error) {
      // Opening and saving must work even where the profile is read-only.
      console.error('The recent files were not stored:', error);
    }
    this.onChange();
  }
}
