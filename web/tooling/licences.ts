import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { inCheckout } from './checkout.ts';

export const LICENCES = 'licences.md';

/** Adds a package to Vite's list, which misses those that only a worker or a style sheet imports. */
export function alsoLicensed(name: string): Plugin {
  const folder = inCheckout(`web/node_modules/${name}`);
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  return {
    name: 'also-licensed',
    writeBundle({ dir = '' }) {
      const { version, license } = JSON.parse(read('package.json')) as Record<string, string>;
      const texts = readdirSync(folder).filter((file) => file.startsWith('LICENSE'));
      const entry = `\n## ${name} - ${version} (${license})\n\n${texts.map(read).join('\n')}`;
      appendFileSync(join(dir, LICENCES), entry);
    },
  };
}
