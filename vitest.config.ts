import { defineConfig } from 'vitest/config';
import { bundledLabs } from './scripts/build/bundled-labs.ts';

const FOLDERS = '{app,bench,engine,scripts,src}';
const MINUTE_MS = 60_000;

export default defineConfig(({ mode }) => {
  const long = mode === 'long';
  return {
    plugins: [bundledLabs()],
    test: {
      include: [long ? `${FOLDERS}/**/*.long.test.ts` : `${FOLDERS}/**/*.test.{ts,tsx}`],
      exclude: long ? [] : ['**/*.long.test.ts'],
      testTimeout: (long ? 30 : 2) * MINUTE_MS,
      hookTimeout: (long ? 30 : 2) * MINUTE_MS,
    },
  };
});
