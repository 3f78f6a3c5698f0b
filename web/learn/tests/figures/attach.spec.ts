import { COLOURS, expect, expectNear, test, times } from '../lesson.ts';

const SKIN = [0xf8, 0xcd, 0x74];

function turned([x, y]: number[], degrees: number) {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
  return [cos * x - sin * y, sin * x + cos * y];
}
const plus = (a: number[], b: number[]) => [a[0] + b[0], a[1] + b[1]];
const minus = (a: number[], b: number[]) => [a[0] - b[0], a[1] - b[1]];

const [POINT1, BODY, BODY_TURN] = [[2.3, 1], [3, 1.3], 10];
const LINK_TURN = (Math.atan2(0.6, 1.5) * 180) / Math.PI;

test('nested groups collapse to their product, and nothing moves', async ({ open }) => {
  const nest = await open('attach');
  const untouched = await nest.numbers('tail');
  await nest.handle('Turn A').press('ArrowDown');
  const tail = await nest.numbers('tail');
  expectNear(tail, plus([0.5, 0.5], turned(minus(untouched, [0.5, 0.5]), -5)), 0.02);

  const factors = await Promise.all([...'ABCD'].map((name) => nest.numbers(name)));
  const whole = await nest.numbers('X');
  expectNear(whole, factors.reduce(times), 0.06);
  const skin = await nest.painted(SKIN);
  expect(skin.count).toBeGreaterThan(3000);

  await nest.press('Collapse');
  expectNear(await nest.numbers('A·B'), times(factors[0], factors[1]), 0.03);
  await nest.press('Collapse');
  await nest.press('Collapse');
  expect(await nest.number('groups')).toBe(1);
  expectNear(await nest.numbers('X'), whole, 0.02);
  expectNear(await nest.numbers('tail'), tail, 0.02);
  expect(await nest.painted(SKIN)).toMatchObject({ left: skin.left, top: skin.top });
  expect((await nest.painted(COLOURS.green)).count).toBe(0);
});

test('attaching restates the body, which then follows the points', async ({ open }) => {
  const glue = await open('attach');
  await glue.press('Two points');
  const tail = await glue.numbers('tail');
  await glue.root.getByRole('switch', { name: 'Attach' }).check();
  await expect(glue.root.getByText('Rotate(point2.Pos;point1.Pos;.Rotate)')).toBeVisible();
  expect(await glue.numbers('tail')).toEqual(tail);
  const restated = [...turned(minus(BODY, POINT1), -LINK_TURN), BODY_TURN - LINK_TURN];
  expectNear(await glue.numbers('body after'), restated, 0.06);
  const [inverse, old] = [await glue.numbers('inverse(bodyMatrix)'), await glue.numbers('old')];
  expectNear(await glue.numbers('new'), times(inverse, old), 0.04);

  await glue.drag(glue.handle('point2'), [-20, -70]);
  const swing = (await glue.number('Rotate')) - LINK_TURN;
  expect(swing).toBeGreaterThan(20);
  expectNear(await glue.numbers('tail'), plus(POINT1, turned(minus(tail, POINT1), swing)), 0.02);
});

test('without compensation the tail is carried twice, and flies away', async ({ open }) => {
  const glue = await open('attach');
  await glue.press('Two points');
  const [tail, skin] = [await glue.numbers('tail'), await glue.painted(SKIN)];
  await glue.root.getByRole('switch', { name: 'Compensate' }).uncheck();
  const flown = plus(POINT1, turned(tail, LINK_TURN));
  expectNear(await glue.numbers('tail'), flown, 0.02);
  expectNear([await glue.number('out of place by')], [Math.hypot(...minus(flown, tail))], 0.02);
  expect(await glue.numbers('body after')).toEqual(await glue.numbers('body before'));
  expect((await glue.painted(SKIN)).top).toBeLessThan(skin.top - 100);
});
