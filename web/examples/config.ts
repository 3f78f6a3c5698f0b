import { execFileSync } from 'node:child_process';
import { defineConfig, type UserConfig } from 'vite';
import { inCheckout, PROGRAM } from '../tooling/checkout.ts';
import { LICENCES } from '../tooling/licences.ts';

/** Builds an example to where `rigwright studio` serves it, with a `.rigz` of each piece of art. */
export function exampleConfig(name: string, art: string[]): UserConfig {
  const outDir = inCheckout(`build/share/rigwright/web/examples/${name}`);
  const rigCharacters = (): void => {
    for (const file of art) {
      execFileSync(PROGRAM, [
        'rig',
        inCheckout(`examples/art/${file}`),
        '-o',
        `${outDir}/${file.replace(/\.\w+$/, '.rigz')}`,
      ]);
    }
  };
  return defineConfig({
    base: './',
    plugins: [{ name: 'rig-characters', writeBundle: rigCharacters }],
    resolve: {
      alias: { 'rigwright-player': inCheckout('build/player/index.js') },
    },
    build: {
      outDir,
      emptyOutDir: true,
      reportCompressedSize: false,
      license: { fileName: LICENCES },
    },
  });
}
