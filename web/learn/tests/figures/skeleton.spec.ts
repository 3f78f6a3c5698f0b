import { COLOURS, expect, expectNear, test, times } from '../lesson.ts';

const RADIANS = Math.PI / 180;
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

test('a picked joint shows the products that place it', async ({ open }) => {
  const skeleton = await open('skeleton');
  const parent = await skeleton.numbers('world');
  await skeleton.root.getByRole('button', { name: 'wrist' }).press('Enter');
  await expect(skeleton.readout('chain')).toHaveText(
    'world = hips · chest · shoulder · elbow · wrist',
  );
  const [t, r, s, local, world, inverseBind, skinning] = await Promise.all(
    ['T', 'R', 'S', 'local', 'world', 'inverse bind', 'skinning'].map((name) =>
      skeleton.numbers(name),
    ),
  );
  // The factors are shown to two decimals, and their errors add up.
  expectNear(local, times(times(t, r), s), 0.02);
  expectNear(world, times(parent, local), 0.02);
  expectNear(skinning, times(world, inverseBind), 0.04);

  const raised = await skeleton.painted(COLOURS.blue);
  await skeleton.root.getByRole('switch', { name: 'Bind pose' }).check();
  expectNear(await skeleton.numbers('skinning'), IDENTITY);
  expect((await skeleton.painted(COLOURS.blue)).right).toBeGreaterThan(raised.right + 10);
  await skeleton.press('hips');
  await expect(skeleton.readout('chain')).toHaveText('world = hips');
});

test('quaternions turn a vector, and compose', async ({ open }) => {
  const skeleton = await open('skeleton');
  await skeleton.press('Rotating');
  await skeleton.slide('Tilt of the axis', 0);
  await skeleton.slide('Angle of q', 90);
  await skeleton.slide('Then p, about y', 90);
  expectNear(await skeleton.numbers('q'), [0, 0, Math.SQRT1_2, Math.SQRT1_2]);
  expectNear(await skeleton.numbers('q v q⁻¹'), [0.8, 0, 0.6, 0]);
  expectNear(await skeleton.numbers('p q'), [0.5, 0.5, 0.5, 0.5]);
  expectNear(await skeleton.numbers('(p q) v (p q)⁻¹'), [0.6, 0, -0.8, 0]);
});

test('only SLERP keeps both the pace and the length, until it hands over', async ({ open }) => {
  const skeleton = await open('skeleton');
  await skeleton.press('Blending');
  await skeleton.slide('Keys apart', 160);
  await skeleton.slide('t', 0.25);
  const chord = [0.75 + 0.25 * Math.cos(80 * RADIANS), 0.25 * Math.sin(80 * RADIANS)];
  const lagging = Number(((2 * Math.atan2(chord[1], chord[0])) / RADIANS).toFixed(1));
  expectNear(await skeleton.numbers('SLERP'), [40, 1]);
  expectNear(await skeleton.numbers('NLERP'), [lagging, 1]);
  expectNear(await skeleton.numbers('Plain'), [lagging, Math.hypot(...chord) ** 2]);
  const plain = await skeleton.painted(COLOURS.orange);
  const even = await skeleton.painted(COLOURS.blue, skeleton.root.locator('.stage').last());
  expect(plain.top).toBeGreaterThan(even.top + 30);

  await skeleton.slide('Keys apart', 4);
  await expect(skeleton.readout('handover')).toContainText('follows the arc');
  await skeleton.slide('Keys apart', 3);
  await expect(skeleton.readout('handover')).toContainText('hands over to NLERP');
});
