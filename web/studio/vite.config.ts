import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { inCheckout } from '../tooling/checkout.ts';
import { alsoLicensed, LICENCES } from '../tooling/licences.ts';
import { precompress } from '../tooling/precompress.ts';

export default defineConfig({
  // Relative addresses let the pages be served from any path.
  base: './',
  plugins: [react(), alsoLicensed('meshoptimizer'), precompress()],
  resolve: { alias: { 'rigwright-studio': inCheckout('build/wasm/bin/studio.mjs') } },
  worker: { format: 'es' },
  build: {
    outDir: inCheckout('build/share/rigwright/web'),
    // The lessons are built into a folder of this one, afterwards.
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: LICENCES },
    chunkSizeWarningLimit: 1500,
  },
  preview: { host: '127.0.0.1' },
  server: { host: '127.0.0.1', fs: { allow: [inCheckout('.')] } },
});
