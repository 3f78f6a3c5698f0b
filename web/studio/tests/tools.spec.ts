import { figure } from './art.ts';
import { build, FLAG } from './program.ts';
import { by, expect, gap, test } from './studio.ts';

test('handles move, turn and scale, one step each, and Escape takes a drag back', async ({
  editor,
  page,
}) => {
  await build(page, [{ do: 'add_mesh', name: 'card', size: [100, 100], spacing: 50 }]);
  const centre = await editor.at('card');
  const unit = gap(centre, await editor.project([1, 0, 0]));
  const values = async () => (await editor.node('card')).values;

  await editor.tool('Move');
  await editor.click(by(centre, -30, 30));
  await editor.drag(by(centre, 40, 0), by(centre, 70, 25));
  expect(gap((await values()).offset, [30 / unit, 0, 0])).toBeLessThan(0.01);
  const hub = by(centre, 30, 0);
  await editor.hold(hub, by(hub, 50, 50));
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(gap(await editor.at('card'), hub)).toBeLessThan(0.01);

  await editor.tool('Scale');
  await editor.drag(by(hub, 0, -60), by(hub, 0, -30));
  expect(gap((await values()).scale, [1, 0.5, 1])).toBeLessThan(0.01);
  await editor.tool('Rotate');
  await editor.drag(by(hub, 54, 0), by(hub, 40, -40), by(hub, 0, -54));
  expect((await values()).rotate[0]).toBeCloseTo(90, 1);
  expect((await editor.state()).undo.slice(1)).toEqual(['Move', 'Scale', 'Rotate']);

  await editor.hover(hub);
  await page.mouse.wheel(0, -100);
  await expect
    .poll(async () => gap(hub, await editor.project([30 / unit, 1, 0])))
    .toBeGreaterThan(1.1 * unit);
  expect(gap(await editor.at('card'), hub)).toBeLessThan(0.1);
});

test('joints are drawn, split, limited and deleted, and vertices edited and pinned', async ({
  editor,
  page,
}) => {
  await build(page, FLAG.slice(0, 4));
  const at = (x: number, y: number) => editor.project([x, y, 0]);
  const mesh = async () => (await editor.node('flag')).mesh;

  await editor.tool('Draw bones');
  await editor.click(await at(10, 0));
  expect((await editor.node('tip')).parent).toBe('bone1');
  expect((await mesh())?.joints).toContain('bone1');

  await editor.tool('IK and limits');
  await editor.click(await at(30, 0));
  await page.getByText('Limit bone1').click();
  const joint = await editor.at('bone1');
  await editor.drag(by(joint, 32, -55), by(joint, 0, -64));
  const { angle } = (await editor.node('bone1')).settings.limit as { angle: number[] };
  expect(gap(angle, [-60, 90])).toBeLessThan(1.5);
  await page.keyboard.press('Delete');
  expect((await editor.node('tip')).parent).toBe('pole');

  await editor.tool('Edit mesh');
  const count = (await mesh())?.vertices ?? NaN;
  await editor.click(await at(26, 7));
  await editor.drag(await at(26, 7), await at(28, 8));
  expect(gap((await editor.vertices('flag')).slice(3 * count), [28, 8, 0])).toBeLessThan(0.2);
  await page.keyboard.press('Delete');
  expect((await mesh())?.vertices).toBe(count);

  await editor.tool('Pin');
  await editor.drag(await at(30, 10), await at(42, 10));
  const [{ node, vertices }] = (await mesh())?.pins ?? [];
  const rest = await editor.vertices('flag');
  const within = [...Array(count).keys()].filter((v) => gap([30, 10], rest.slice(3 * v)) < 12);
  expect(vertices).toEqual(within);
  expect(gap(await editor.at(node), await at(30, 10))).toBeLessThan(1);
});

test('a lock on weights does not pass to the next character', async ({ editor, page }) => {
  const lock = page.getByRole('button', { name: 'Lock the weights of pole' });
  for (let round = 0; round < 2; round++) {
    await build(page, FLAG);
    await editor.tool('Paint weights');
    await expect(lock).toHaveAttribute('aria-pressed', 'false');
    await lock.click();
    await expect(lock).toHaveAttribute('aria-pressed', 'true');
    await page.evaluate(() => window.rigwright.studio.close());
  }
});

test('a range is drawn and widened, and then holds its point', async ({ editor, page }) => {
  await build(page, [{ do: 'add', kind: 'point', name: 'peg', fixed: true }]);
  const peg = await editor.at('peg');
  await editor.tool('Control points');
  await editor.drag(peg, by(peg, 100, 0));
  // The knob of the greatest distance stands 22 pixels round its arc.
  const [cos, sin] = [Math.cos(22 / 120), Math.sin(22 / 120)];
  await editor.drag(by(peg, 120 * cos, -120 * sin), by(peg, 160 * cos, -160 * sin));
  await editor.tool('Select and pose');
  await editor.drag(by(peg, 100, 0), by(peg, 250, 0));
  expect(gap(await editor.at('point1'), by(peg, 160, 0))).toBeLessThan(1.5);
});

test('brushes cut art away and make it soft, and dragging then shakes it', async ({
  editor,
  page,
}) => {
  await editor.open(['ginger.png', figure()]);
  const artAt = (x: number, y: number) =>
    page.evaluate(
      ([x, y]) => {
        const { scene } = window.rigwright.studio;
        return scene.pick(scene.project([x, y, 0]) ?? [0, 0], '');
      },
      [x, y],
    );
  await editor.tool('Correct the cut-out');
  const crown = await editor.project([64, 119, 0]);
  await editor.drag(by(crown, -20, 0), by(crown, 20, 0));
  await expect.poll(() => artAt(64, 116)).toBeNull();
  await editor.choose('Bring back');
  await editor.click(await editor.project([64, 111, 0]));
  await expect.poll(() => artAt(64, 115)).not.toBeNull();

  await editor.tool('Paint softness');
  const belly = await editor.project([54, 58, 0]);
  await editor.drag(by(belly, 0, -15), by(belly, 0, 15), by(belly, 0, -15));
  const { node = '', vertex = 0 } = (await artAt(54, 58)) ?? {};
  const softness = await page.evaluate(
    (name) => [...window.rigwright.studio.scene.softness(name)],
    node,
  );
  expect(softness[vertex]).toBeGreaterThan(0.5);

  await editor.tool('Select and pose');
  const { undo } = await editor.state();
  const rest = await editor.vertices(node);
  // The greatest change in any vertex's distance from the first, over all the frames from now on.
  const strain = await page.evaluateHandle(
    ([name, rest]) => {
      const { studio, useStudio } = window.rigwright;
      const seen = { most: 0 };
      useStudio.subscribe(() => {
        const now = studio.scene.mesh(name, 0)?.world ?? [];
        for (let i = 3; i < now.length; i += 3) {
          seen.most = Math.max(seen.most, Math.abs(now[i] - now[0] - rest[i] + rest[0]));
        }
      });
      return seen;
    },
    [node, rest] as const,
  );
  await editor.drag(belly, by(belly, 150, 0));
  await expect.poll(() => strain.evaluate(({ most }) => most)).toBeGreaterThan(0.3);
  await expect.poll(async () => gap(await editor.vertices(node), rest)).toBeLessThan(0.01);
  expect((await editor.state()).undo).toEqual(undo);
});

test('a bone that is dragged while its clip plays shakes, and keys nothing', async ({
  editor,
  page,
}) => {
  await build(page, FLAG);
  await page.keyboard.press('Space');
  const pole = await editor.at('pole');
  await editor.hold(pole, by(pole, 40, 30));
  await expect.poll(async () => gap(await editor.at('pole'), by(pole, 40, 30))).toBeLessThan(2);
  await page.mouse.up();
  expect(await editor.state()).toMatchObject({ playing: true, undo: ['Add'] });
});
