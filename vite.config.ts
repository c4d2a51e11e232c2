import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { bundledLabs } from './scripts/build/bundled-labs.ts';
import { leaveBehind } from './scripts/build/leave-behind.ts';
import { pagePolicy } from './scripts/build/page-policy.ts';

export default defineConfig({
  // Relative, so that one build works under app://, from the loopback server and in any folder of a web host.
  base: './',
  plugins: [react(), bundledLabs(), leaveBehind(), pagePolicy()],
  // The labs are in the bundle already, and nothing else is public.
  publicDir: false,
  worker: { format: 'es' },
  build: {
    outDir: 'dist/web',
    target: 'es2023',
    // The content security policy allows no data: fonts or scripts.
    assetsInlineLimit: 0,
    // The app loads from the local disk.
    chunkSizeWarningLimit: 4000,
    reportCompressedSize: false,
  },
});
