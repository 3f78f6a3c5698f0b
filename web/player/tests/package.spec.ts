import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { inCheckout, PROGRAM } from '../../tooling/checkout.ts';

const project = mkdtempSync(join(tmpdir(), 'rigwright-player-'));
const run = (program, ...words) =>
  execFileSync(program, words, { cwd: project, maxBuffer: 1 << 26 })
    .toString()
    .trim();
const rigwright = (...words) => run(PROGRAM, ...words);
const MODULES = '/node_modules/rigwright-player';
let tarball;

test.beforeAll(() => {
  writeFileSync(join(project, 'package.json'), '{}');
  tarball = run('npm', 'pack', '--silent', inCheckout('build/player'));
  run('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${tarball}`);
  rigwright('rig', inCheckout('examples/art/fox.png'), '-o', 'fox.rig');
  writeFileSync(
    join(project, 'index.html'),
    `<script type="module" src="${MODULES}/element.js"></script>
     <rig-player src="fox.rig" clip="walk" style="width: 160px; height: 120px"></rig-player>`,
  );
});
test.afterAll(() => rmSync(project, { recursive: true }));

test.beforeEach(async ({ page }) => {
  await page.route('**/*', (route) => {
    const path = join(project, new URL(route.request().url()).pathname);
    if (!statSync(path, { throwIfNoEntry: false })) return route.fulfill({ status: 404 });
    return route.fulfill({ path });
  });
});

test('the package is typed, and under 400 KB', () => {
  expect(statSync(join(project, tarball)).size).toBeLessThan(400_000);
  expect(readFileSync(join(project, MODULES, 'instance.d.ts'), 'utf8')).toContain('setFacing(');
});

test('the element draws, moves, changes clip and tells of errors', async ({ page }) => {
  await page.goto('/index.html');
  const player = page.locator('rig-player');
  const orangePixels = async () => {
    const { data } = PNG.sync.read(await player.screenshot());
    return data.filter((red, i) => i % 4 === 0 && red > 180 && data[i + 2] < 110).length;
  };
  await expect.poll(orangePixels).toBeGreaterThan(1000);
  const first = await player.screenshot();
  await expect.poll(async () => first.equals(await player.screenshot())).toBe(false);

  const heard = await player.evaluate(
    (element) =>
      new Promise((done) => {
        const names = [];
        element.addEventListener('clipevent', ({ detail }) => {
          if (detail.clip === 'attack') names.push(detail.name);
          if (detail.kind === 'ended') element.setAttribute('src', 'gone.rigz');
        });
        element.addEventListener('error', ({ message }) => done([...names, message]));
        element.setAttribute('clip', 'attack');
      }),
  );
  expect(heard).toEqual(
    expect.arrayContaining(['strike', expect.stringMatching(/gone.rigz.*404/)]),
  );
});

test('the element keeps all of a jump in view', async ({ page }) => {
  await page.goto('/index.html');
  const player = page.locator('rig-player');
  await expect.poll(() => player.evaluate((element) => Boolean(element.instance))).toBe(true);
  await player.evaluate((element) => {
    element.toggleAttribute('paused');
    element.setAttribute('fade', '0');
    element.clip = 'jump';
    for (let i = 0; i < 5; i += 1) element.instance.step(0.11);
    return new Promise((done) => globalThis.requestAnimationFrame(done));
  });
  const { data, width } = PNG.sync.read(await player.screenshot());
  const top = Math.floor(data.findIndex((value) => value < 200) / (4 * width));
  expect(top).toBeGreaterThan(1);
  expect(top).toBeLessThan(20);
});

test('the API gives the transforms and vertices that the command line does', async ({ page }) => {
  const [rest, posed] = [[], ['--clip', 'walk', '--time', '0.2', '--no-physics']].map((options) =>
    JSON.parse(rigwright('pose', 'fox.rig', ...options)),
  );
  const [rootX, rootY] = rest.nodes.find(({ name }) => name === 'root').world.slice(12);
  // As Notepad might have saved it.
  const json = readFileSync(join(project, 'fox.rig'), 'utf8').replaceAll('\n', '\r\n');
  writeFileSync(join(project, 'fox.RIG'), `\uFEFF${json}`, 'utf16le');
  await page.goto('/package.json');
  const found = await page.evaluate(async (modules) => {
    const { Rig } = await import(`${modules}/index.js`);
    const rig = await Rig.open('fox.RIG');
    const fox = rig.createInstance({ physics: false });
    fox.playBlend({ idle: 0, walk: 1 }, 1);
    fox.setPosition(7, 3);
    fox.setTint(1, 0.5, 0.25);
    fox.step(0.2);
    const [mesh] = rig.meshes;
    const positions = fox.copyPositions(0, 2, new Float32Array(2 * mesh.vertexCount));
    const result = {
      nodes: rig.nodes.map(({ name }) => fox.transform(name).slice(12, 14)),
      top: Math.max(...[...new Set(mesh.indices)].map((v) => positions[2 * v + 1])),
      tints: fox.draws.map(({ tint }) => tint[1] <= 0.5 && tint[3] === 1),
      rootMotion: fox.rootMotion,
      look: [rig.facesLeft, mesh.alpha, mesh.cutoff, mesh.wrap, mesh.lit, mesh.doubleSided],
    };
    fox.destroy();
    try {
      fox.play('walk');
    } catch ({ code }) {
      result.code = code;
    }
    return result;
  }, MODULES);
  posed.nodes.forEach(({ world }, i) => {
    expect(found.nodes[i][0]).toBeCloseTo(world[12] - rootX + 7, 1);
    expect(found.nodes[i][1]).toBeCloseTo(world[13] - rootY + 3, 1);
  });
  const heights = posed.meshes[0].positions.filter((_, i) => i % 3 === 1);
  expect(found.top).toBeCloseTo(Math.max(...heights) - rootY + 3, 1);
  expect(new Set(found.tints)).toEqual(new Set([true]));
  expect(found.rootMotion.map(Math.abs)).toEqual([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  expect(found.look).toEqual([false, 'blend', 0.5, ['clamp', 'clamp'], false, true]);
  expect(found.code).toBe('bad-handle');
});

test('an error prints its numbers in their fewest digits', async ({ page }) => {
  const json = readFileSync(join(project, 'fox.rig'), 'utf8');
  writeFileSync(join(project, 'fox.Rig'), json.replace('"motion": "idle"', '$&, "speed": 12.5'));
  await page.goto('/package.json');
  const message = await page.evaluate(async (modules) => {
    const { Rig } = await import(`${modules}/index.js`);
    return Rig.open('fox.Rig').catch((error) => error.message);
  }, MODULES);
  expect(message).toContain('from 0.1 to 10');
});

/** Shows two half-clear copies of a white picture on black, the second added to the first. */
async function showGlow(page, width, height) {
  const data = Buffer.alloc(4 * width * height, 255);
  writeFileSync(join(project, 'white.png'), PNG.sync.write({ width, height, data }));
  const script = [
    { do: 'picture', file: 'white.png' },
    ...['normal', 'add'].flatMap((blend, order) => [
      { do: 'material', settings: { picture: 0, blend } },
      { do: 'add', kind: 'picture', name: blend, material: order, opacity: 0.5, order },
    ]),
  ];
  writeFileSync(join(project, 'glow.jsonl'), script.map((line) => JSON.stringify(line)).join('\n'));
  rigwright('new', '-o', 'glow.rigz');
  rigwright('edit', 'glow.rigz', 'glow.jsonl');
  await page.goto('/index.html');
  const player = page.locator('rig-player');
  await player.evaluate((element) => {
    element.addEventListener('error', ({ message }) => (element.title = message));
    element.style.background = 'black';
    element.removeAttribute('clip');
    element.setAttribute('src', 'glow.rigz');
  });
  return player;
}

test('an added layer is no brighter than its alpha allows', async ({ page }) => {
  const player = await showGlow(page, 8, 8);
  const middle = async () => PNG.sync.read(await player.screenshot()).data[4 * (60 * 160 + 80)];
  // White, at the alpha of 1 - 0.5 × 0.5 that Compositing and Blending gives.
  await expect.poll(async () => Math.abs((await middle()) - 0.75 * 255)).toBeLessThan(2);
});

test('a picture that is too long for the GPU is an error', async ({ page }) => {
  const longest = await page.evaluate(() => {
    const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
    return gl.getParameter(gl.MAX_TEXTURE_SIZE);
  });
  const player = await showGlow(page, longest + 1, 1);
  await expect(player).toHaveAttribute('title', new RegExp(`at most ${longest} a side`));
});
