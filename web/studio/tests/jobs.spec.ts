import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { figure, figureParts, figurePsd, salute, SKIN } from './art.ts';
import { build, FLAG, furthestApart, verticesOf } from './program.ts';
import { by, expect, gap, test } from './studio.ts';

const BLUE = [40, 80, 220];

test('a repainted PSD keeps the edits that were made to its rig', async ({ editor, page }) => {
  await editor.open(['ginger.psd', figurePsd()]);
  await editor.choose('Setup');
  const face = await editor.project([57, 110, 0]);
  await expect.poll(async () => gap(await editor.colourAt(face), SKIN)).toBeLessThan(6);
  const [, joint] = await editor.limbNearest([116, 70, 0]);
  const from = await editor.at(joint);
  await editor.drag(from, by(from, -10, -4));
  await build(page, [{ do: 'key', clip: 'mine', property: `${joint}.rotate`, time: 1, value: 40 }]);
  const arm = (await editor.state()).layers.find(({ path }) => path[0] === 'arm L')?.meshes[0];
  const before = await verticesOf(page, arm ?? '', { clip: 'mine', time: 1 });

  await editor.drop(['ginger.psd', figurePsd(BLUE)]);
  await editor.press(/Update the art/);
  await expect(page.getByText('changed: head')).toBeVisible();
  await editor.press('Dismiss the report');
  for (const name of ['Selection', 'Character']) await page.getByRole('tab', { name }).click();
  await expect(page.getByRole('group', { name: 'Body', exact: true })).toBeVisible();
  expect(await page.getByText('changed: head').count()).toBe(0);
  const after = await verticesOf(page, arm ?? '', { clip: 'mine', time: 1 });
  expect(furthestApart(after, before)).toBeLessThan(1e-3);
  await editor.choose('Setup');
  const repainted = await editor.project([57, 110, 0]);
  await expect.poll(async () => gap(await editor.colourAt(repainted), BLUE)).toBeLessThan(6);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect.poll(async () => gap(await editor.colourAt(repainted), SKIN)).toBeLessThan(6);
});

test('pictures dropped together are layers, and a dropped motion plays on them', async ({
  editor,
  page,
}) => {
  const parts = figureParts();
  await editor.open(...parts);
  const { layers, creature } = await editor.state();
  expect(layers.map(({ path }) => `${path[0]}.png`).sort()).toEqual(
    parts.map(([name]) => name).sort(),
  );
  expect(creature?.plan).toBe('biped');

  await editor.drop(['salute.bvh', salute()]);
  await editor.press(/Play it on this character/);
  await expect.poll(async () => (await editor.state()).clip).toBe('salute');
  await editor.choose('Setup');
  const [, wrist, elbow] = await editor.limbNearest([116, 70, 0]);
  await editor.choose('Animate');
  await page.evaluate(() => window.rigwright.studio.seek(1));
  const [[x0, y0], [x1, y1]] = [await editor.at(elbow), await editor.at(wrist)];
  expect(Math.abs((Math.atan2(y0 - y1, x1 - x0) * 180) / Math.PI - 60)).toBeLessThan(10);
});

test('a body plan is corrected, and a lasso cuts a limb', async ({ editor }) => {
  await editor.open(['ginger.png', figure()]);
  await editor.choose('Plant');
  await expect.poll(async () => (await editor.state()).clips).toContain('sway');
  await editor.choose('Two legs');
  await expect.poll(async () => (await editor.state()).clips).toContain('walk');

  await editor.tool('Cut a limb');
  const corners = [
    [86, 90],
    [124, 84],
    [124, 58],
    [86, 66],
  ];
  const [first, ...rest] = await Promise.all(corners.map(([x, y]) => editor.project([x, y, 0])));
  await editor.drag(first, ...rest);
  await expect.poll(async () => (await editor.state()).undo.at(-1)).toBe('Cut limb');
  const { creature } = await editor.state();
  const limb = creature?.chains.find(({ name }) => name === creature.lassos[0].limb);
  const across = (await editor.vertices(limb?.art ?? '')).filter((_, i) => i % 3 === 0);
  expect(Math.max(...across)).toBeGreaterThan(115);
  expect(Math.min(...across)).toBeGreaterThan(64);
});

test('a GLB, a sheet and an APNG are exported, each with a preview', async ({
  editor,
  page,
  program,
}) => {
  await build(page, FLAG);
  await editor.press('Export');
  const preview = page.getByRole('img', { name: 'Preview of the export' });
  const made = async (format: string, ending: string) => {
    await editor.format(format);
    await expect(page.getByRole('dialog').getByRole('status')).toContainText(ending);
    await expect(preview).not.toHaveJSProperty('naturalWidth', 0);
  };

  await made('GLB', '.glb');
  const [baked] = program.pose(
    await editor.download('Download'),
    '--clip',
    'swing',
    '--time',
    '0.3',
  ).meshes;
  const live = await verticesOf(page, 'flag', { clip: 'swing', time: 0.3 });
  // A hundred pixels to a unit, and within 0.5% of the flag's diagonal.
  const inPixels = baked.positions.map((value) => 100 * value);
  expect(furthestApart(inPixels, live)).toBeLessThan(0.005 * Math.hypot(100, 40));

  await made('Sprite sheet', '.json');
  const files: Promise<void>[] = [];
  page.on('download', (file) => files.push(file.saveAs(program.path(file.suggestedFilename()))));
  await editor.press('Download');
  await expect.poll(() => files.length).toBe(2);
  await Promise.all(files);
  page.removeAllListeners('download');
  const { frames, meta } = JSON.parse(readFileSync(program.path('untitled.json'), 'utf8'));
  expect(Object.keys(frames)).toHaveLength(25);
  expect(PNG.sync.read(readFileSync(program.path(meta.image))).width).toBe(meta.size.w);

  await made('Animated PNG', 'untitled.png');
  const movie = readFileSync(await editor.download('Download'));
  expect(movie.readUInt32BE(movie.indexOf('acTL') + 4)).toBe(25);
});
