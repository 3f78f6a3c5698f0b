import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import type { TestInfo } from '@playwright/test';
import { PNG } from 'pngjs';
import { inCheckout, PROGRAM } from '../../../tooling/checkout.ts';
import { centreOf, expect, type Lesson, test } from '../lesson.ts';

/** The checker's pale square, under each sheet's tint. */
const PALE = [0xdd, 0xe5, 0xee];
const WIDE = [1, 0.72, 0.4].map((tint, i) => tint * PALE[i]);
const NARROW = [0.55, 0.85, 1].map((tint, i) => tint * PALE[i]);

const layers = (scene: Lesson) => scene.root.locator('.soft-layers');

async function drawn(scene: Lesson) {
  await expect(scene.readout('flipped')).not.toHaveText('0 of 0', { timeout: 60_000 });
  await expect(layers(scene)).toHaveAttribute('aria-busy', 'false', { timeout: 60_000 });
  return scene;
}

async function flip(scene: Lesson, name: string) {
  await scene.root.getByRole('switch', { name }).click();
  await drawn(scene);
}

/** How many pixels of two screenshots plainly differ, in green. */
function pixelsApart(first: Buffer, second: Buffer) {
  const [a, b] = [first, second].map((file) => PNG.sync.read(file).data);
  return a.filter((value, i) => i % 4 === 1 && Math.abs(value - b[i]) > 40).length;
}

function nativeMeshes(info: TestInfo, seconds: number) {
  const run = (...words: string[]) => execFileSync(PROGRAM, words).toString();
  mkdirSync(info.outputDir, { recursive: true });
  const rig = info.outputPath('three.rig');
  run('new', '-o', rig);
  run('edit', rig, inCheckout('examples/three-points.jsonl'));
  // The program plays a loop in before it starts, and the page starts from rest.
  const once = info.outputPath('once.jsonl');
  writeFileSync(once, JSON.stringify({ do: 'clip', clip: 'pull', loop: false }));
  run('edit', rig, once);
  return JSON.parse(run('pose', rig, '--clip', 'pull', '--time', String(seconds))).meshes;
}

test('it says where it runs, and draws both passes there', async ({ open }, info) => {
  const scene = await drawn(await open('soft-mesh'));
  const where = info.project.name === 'webgpu' ? /drawn on WebGPU/ : /no WebGPU.*on the CPU/;
  await expect(scene.root.locator('.soft-backend')).toHaveText(where);

  const [[left], [middle]] = await Promise.all(
    [0, 1].map((i) => centreOf(scene.handle(`Point ${i}`))),
  );
  const sheet = 220 * 60 * ((middle - left) / 200) ** 2;
  for (const colour of [WIDE, NARROW]) {
    const squares = await scene.painted(colour, layers(scene));
    expect(squares.count / sheet).toBeGreaterThan(0.3);
    expect(squares.count / sheet).toBeLessThan(0.6);
  }

  await flip(scene, 'Texture');
  const bare = await layers(scene).screenshot();
  const behind = await layers(scene).screenshot({ style: 'canvas { visibility: hidden }' });
  expect(pixelsApart(bare, behind) / sheet).toBeLessThan(0.01);
  await flip(scene, 'Wireframe');
  expect(pixelsApart(await layers(scene).screenshot(), bare) / sheet).toBeGreaterThan(0.3);
});

test("its vertices are the native program's", async ({ open }, info) => {
  const scene = await drawn(await open('soft-mesh'));
  for (const seconds of [0.25, 0.5, 0.75, 1]) {
    await scene.press('Step ¼ s');
    await drawn(scene);
    expect(await scene.number('time')).toBe(seconds);
    const shown = await layers(scene).evaluate((element) => Reflect.get(element, 'meshes'));
    const native = nativeMeshes(info, seconds);
    expect(shown).toHaveLength(2);
    for (const { name, vertices } of shown) {
      const { positions } = native.find((mesh: { name: string }) => mesh.name === name);
      expect(3 * vertices.length).toBe(positions.length);
      const gaps = vertices.map(([x, y]: number[], v: number) =>
        Math.hypot(x - positions[3 * v], y - positions[3 * v + 1]),
      );
      expect(Math.max(...gaps), `${name} at ${seconds} s`).toBeLessThan(0.01);
    }
  }
  await expect(scene.root.locator('.soft-backend')).not.toHaveText(/stopped/);
});

test('ranges hold the links within their bounds, until they are switched off', async ({ open }) => {
  const scene = await drawn(await open('soft-mesh'));
  const last = scene.handle('Point 2');
  for (let i = 0; i < 3; i++) await last.press('Shift+ArrowRight');
  await drawn(scene);
  expect(await scene.numbers('link 1–2')).toEqual([220, 0]);
  for (let i = 0; i < 5; i++) await last.press('Shift+ArrowUp');
  await drawn(scene);
  expect((await scene.numbers('link 1–2'))[1]).toBe(25);

  await flip(scene, 'Angle ranges');
  await flip(scene, 'Distance ranges');
  await scene.drag(last, [-150, 0]);
  await drawn(scene);
  const [length, turn] = await scene.numbers('link 1–2');
  expect(length).toBeLessThan(180);
  expect(turn).toBeGreaterThan(25);
});

test('a crushed sheet flips triangles only without the repair', async ({ open }) => {
  const scene = await drawn(await open('soft-mesh'));
  for (const name of ['Distance ranges', 'Angle ranges', 'Areas', 'Fold repair'])
    await flip(scene, name);
  expect(await scene.number('flipped')).toBe(0);
  await scene.drag(scene.handle('Point 0'), [260, -30]);
  await drawn(scene);
  const flipped = await scene.number('flipped');
  expect(flipped).toBeGreaterThan(0);
  await expect(scene.root.locator('.soft-flipped')).toHaveCount(flipped);

  await flip(scene, 'Fold repair');
  expect(await scene.number('flipped')).toBe(0);
  await expect(scene.root.locator('.soft-backend')).not.toHaveText(/stopped/);
});

test('each constraint of the mesh changes its shape', async ({ open }) => {
  const scene = await drawn(await open('soft-mesh'));
  await scene.press('Step ¼ s');
  await scene.press('Step ¼ s');
  await drawn(scene);
  const shape = async (): Promise<number[]> =>
    (await layers(scene).evaluate((element) => Reflect.get(element, 'meshes')))[0].vertices.flat();
  for (const name of ['Edge lengths', 'Areas', 'Pins']) {
    const before = await shape();
    await flip(scene, name);
    const moves = (await shape()).map((value, i) => Math.abs(value - before[i]));
    expect(Math.max(...moves), name).toBeGreaterThan(1);
  }
});

test('it plays by itself, and a reset in mid-frame starts it again', async ({ open }) => {
  const scene = await drawn(await open('soft-mesh'));
  await scene.press('Play');
  await expect.poll(() => scene.number('time')).toBeGreaterThan(0.2);
  await scene.press('Reset');
  await expect.poll(() => scene.number('time')).toBeGreaterThan(0.2);
  await scene.press('Pause');
  await scene.press('Reset');
  await drawn(scene);
  expect(await scene.number('time')).toBe(0);
  expect(await scene.numbers('link 0–1')).toEqual([200, 0]);
});
