// The app as one file. esbuild makes it straight from the sources, in a fraction of the time of a second Vite build.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type BuildOptions, build, type Plugin as EsbuildPlugin } from 'esbuild';
import type { Plugin } from 'vite';
import { packageRoot } from '../../app/launcher/paths.ts';
import { SNAPSHOT_SLOT, TEMPLATE_FILE } from '../../engine/export/leave-behind.ts';
import { BUNDLED_LABS_ID, bundledLabsModule } from './bundled-labs.ts';

async function bundle(options: BuildOptions): Promise<{ js: string; css: string }> {
  const { outputFiles = [] } = await build({
    absWorkingDir: packageRoot(),
    outdir: 'unwritten',
    write: false,
    bundle: true,
    minify: true,
    target: 'es2023',
    logLevel: 'silent',
    loader: { '.woff2': 'dataurl', '.svg': 'dataurl' },
    ...options,
  });
  const text = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
  return { js: text('.js'), css: text('.css') };
}

/** One script is the page and every worker, so the engine is in the file once. A worker goes by its name. */
function entryModule(): string {
  const workers = readdirSync(join(packageRoot(), 'src'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.worker.ts'))
    .sort()
    .map((file) => `'${basename(file)}': () => import('./src/${file.replaceAll(sep, '/')}')`);
  return `if (globalThis.document) import('./src/export/leave-behind/main.ts');
    else ({ ${workers.join(', ')} })[self.name]();`;
}

const LABS: EsbuildPlugin = {
  name: 'bundled-labs',
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^${BUNDLED_LABS_ID}$`) }, ({ path }) => ({
      path,
      namespace: 'labs',
    }));
    bundler.onLoad({ filter: /./, namespace: 'labs' }, () => ({ contents: bundledLabsModule() }));
  },
};

const hashOf = (script: string): string => `'sha256-${createHash('sha256').update(script).digest('base64')}'`;

async function leaveBehindTemplate(): Promise<string> {
  const [app, { js: loader }, logo] = await Promise.all([
    bundle({
      stdin: { contents: entryModule(), resolveDir: packageRoot() },
      // It imports and exports nothing, so it also runs as a classic worker, the only kind that file:// allows.
      format: 'esm',
      banner: { js: '"use strict";' },
      jsx: 'automatic',
      define: { Worker: 'fabriclabLeaveBehind.Worker', 'import.meta.url': '"file:///"' },
      plugins: [LABS],
    }),
    bundle({ entryPoints: ['src/export/leave-behind/loader.ts'], format: 'iife' }),
    readFile(join(packageRoot(), 'src/theme/logo.svg'), 'base64'),
  ]);
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(loader)} ${hashOf(app.js)} 'wasm-unsafe-eval'`,
    'worker-src blob:',
    "style-src 'unsafe-inline'",
    'img-src data: blob:',
    'font-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Fabric Lab</title>
<link rel="icon" href="data:image/svg+xml;base64,${logo}">
</head><body>
<div id="root"><p style="margin:3em;font:15px system-ui,sans-serif">This is a live storage lab. If it does not start in a few seconds, save the whole file and open it in a recent web browser, with JavaScript on.</p></div>
<script type="text/plain" id="fabriclab-app">${gzipSync(JSON.stringify(app)).toString('base64')}</script>
<script type="text/plain" id="${SNAPSHOT_SLOT}"></script>
<script>${loader}</script></body></html>
`;
}

/** Puts the template beside the built app. The dev server makes it afresh for each request. */
export function leaveBehind(): Plugin {
  let template: Promise<string> | undefined;
  let building = false;
  return {
    name: 'fabric-lab:leave-behind',
    configResolved({ command }) {
      building = command === 'build';
    },
    buildStart() {
      if (!building) return;
      template = leaveBehindTemplate();
      // A failure is reported when the template is needed.
      template.catch(() => undefined);
    },
    async generateBundle() {
      if (template) this.emitFile({ type: 'asset', fileName: TEMPLATE_FILE, source: await template });
    },
    configureServer(server) {
      server.middlewares.use(`/${TEMPLATE_FILE}`, (_request, response, next) => {
        leaveBehindTemplate().then((text) => response.end(text), next);
      });
    },
  };
}
