import { defineConfig } from 'vite';
import { inCheckout } from '../tooling/checkout.ts';
import { alsoLicensed, LICENCES } from '../tooling/licences.ts';
import { precompress } from '../tooling/precompress.ts';
import { article } from './plugins/article.ts';
import { onlyWoff2 } from './plugins/fonts.ts';

export default defineConfig({
  // Relative addresses let the pages be served from any path.
  base: './',
  plugins: [article(), alsoLicensed('katex'), precompress()],
  css: onlyWoff2,
  resolve: { alias: { 'rigwright-core': inCheckout('build/wasm/bin/core.mjs') } },
  build: {
    outDir: inCheckout('build/share/rigwright/web/learn'),
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: LICENCES },
  },
  preview: { host: '127.0.0.1' },
  server: { host: '127.0.0.1', fs: { allow: [inCheckout('.')] } },
});
