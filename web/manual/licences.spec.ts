import fs from 'node:fs';
import { expect, test } from '@playwright/test';
import { inCheckout } from '../tooling/checkout.ts';
import { LICENCES } from '../tooling/licences.ts';

const read = (path: string): string => fs.readFileSync(inCheckout(path), 'utf8');

test('the pages carry the licence of each package that they ship', () => {
  const listed = ['web', 'web/learn']
    .map((folder) => read(`build/share/rigwright/${folder}/${LICENCES}`))
    .join('');
  const shipped = Object.keys(JSON.parse(read('web/package.json')).dependencies);
  expect(shipped.filter((name) => !listed.includes(`\n## ${name} - `))).toEqual([]);
});
