import type { Plugin } from 'vite';
import { PAGE_POLICY } from '../../app/server/web-files.ts';

/** Puts the content security policy in the page itself, for web hosts that send none. */
export function pagePolicy(): Plugin {
  return {
    name: 'fabric-lab:page-policy',
    // The dev server needs inline scripts and a socket.
    apply: 'build',
    transformIndexHtml: (html) =>
      html.replace(
        /<meta charset[^>]*>/,
        `$&\n    <meta http-equiv="Content-Security-Policy" content="${PAGE_POLICY}" />`,
      ),
  };
}
