import { execSync } from 'node:child_process';
import { defineConfig } from '@playwright/test';
import { PROGRAM } from './tooling/checkout.ts';

const port = Number(process.env.PORT ?? 8471);
const chromium =
  process.env.CHROMIUM ??
  execSync('command -v chromium || command -v chromium-browser || command -v google-chrome')
    .toString()
    .trim();

const QUIET = ['--disable-quic', '--disable-background-networking', '--disable-component-update'];
const SOFTWARE_WEBGL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
// With fewer of these, canvases stay blank and nothing fails. With none, there is no adapter.
const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];

const launched = (args: string[]) => ({ launchOptions: { executablePath: chromium, args } });

export default defineConfig({
  outputDir: '../build/playwright',
  reporter: 'list',
  // A software GPU on a slow machine takes many seconds to compile the shaders.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  workers: 1,
  use: { baseURL: `http://127.0.0.1:${port}`, viewport: { width: 1100, height: 900 } },
  projects: [
    {
      name: 'plain',
      use: launched([...QUIET, '--disable-gpu']),
      testMatch: '{learn,studio}/tests/**/*.spec.ts',
    },
    { name: 'webgl', use: launched([...QUIET, ...SOFTWARE_WEBGL]), testDir: 'player/tests' },
    { name: 'export', use: launched([...QUIET, ...SOFTWARE_WEBGL]), testDir: 'export' },
    { name: 'manual', testDir: 'manual' },
    {
      name: 'webgpu',
      use: launched([...QUIET, ...SOFTWARE_WEBGPU]),
      testMatch: ['learn/tests/figures/*.spec.ts', 'studio/tests/{scenarios,drawing}.spec.ts'],
    },
    { name: 'bench', use: launched([...QUIET, '--disable-gpu']), testMatch: 'studio/bench/*.ts' },
  ],
  webServer: {
    command: `"${PROGRAM}" studio --no-open --port ${port}`,
    url: `http://127.0.0.1:${port}/`,
    reuseExistingServer: Boolean(process.env.PORT),
  },
});
