import { spawnSync } from 'node:child_process';
import { get } from 'node:http';
import { expect, test } from '@playwright/test';
import { PROGRAM } from '../../tooling/checkout.ts';

/** The path goes out as it is written, which a browser would not allow. */
function statusOf(baseURL: string | undefined, path: string, headers = {}) {
  const { hostname, port } = new URL(baseURL ?? '');
  return new Promise((resolve, reject) => {
    get({ hostname, port, path, headers, agent: false }, (reply) =>
      resolve(reply.resume().statusCode),
    ).on('error', reject);
  });
}

test('only this machine’s own names are answered', async ({ baseURL }) => {
  expect(await statusOf(baseURL, '/learn/', { Host: 'localhost:80' })).toBe(200);
  for (const Host of [
    'elsewhere.invalid',
    '127.0.0.1.elsewhere.invalid',
    'localhost@elsewhere.invalid',
  ]) {
    expect(await statusOf(baseURL, '/learn/', { Host })).toBe(403);
  }
});

test('only the pages’ own files are served', async ({ baseURL, request }) => {
  for (const path of [
    '/../../../bin/rigwright',
    '/learn/%2e%2e/%2e%2e/%2e%2e/%2e%2e/CMakeCache.txt',
    '/learn/assets/',
  ]) {
    expect(await statusOf(baseURL, path)).toBe(404);
  }
  expect((await request.put('/learn/index.html', { data: '' })).status()).toBe(405);
  expect((await request.get('/learn')).url()).toBe(`${baseURL}/learn/`);
});

test('a port in use is refused in one line', ({ baseURL }) => {
  const { port } = new URL(baseURL ?? '');
  const second = spawnSync(PROGRAM, ['studio', '--no-open', '--port', port], {
    encoding: 'utf8',
    timeout: 20_000,
  });
  expect(second.status).toBe(1);
  expect(second.stderr).toBe(`port ${port} is in use or not allowed; choose another with --port\n`);
});
