import { readdirSync, readFileSync } from 'node:fs';
import { AxeBuilder } from '@axe-core/playwright';
import { inCheckout } from '../../tooling/checkout.ts';
import { centreOf, expect, test } from './lesson.ts';

const MEGABYTE = 1_000_000;
const BUILT = inCheckout('build/share/rigwright/web/learn');

test('the whole page, engine included, is under a megabyte, and all of it comes from its own server', async ({
  open,
  page,
  baseURL,
}) => {
  await open('unit-circle');
  const loads = await page.evaluate(() =>
    [
      ...performance.getEntriesByType('navigation'),
      ...performance.getEntriesByType('resource'),
    ].map((entry) => entry.toJSON()),
  );
  expect(loads.filter(({ name }) => !name.startsWith(baseURL))).toEqual([]);
  expect(loads.some(({ name, transferSize }) => name.endsWith('.wasm') && transferSize > 0)).toBe(
    true,
  );
  const total = loads.reduce((sum, { transferSize }) => sum + transferSize, 0);
  console.log(`the page is ${Math.round(total / 1000)} KB, compressed`);
  expect(total).toBeLessThan(MEGABYTE);
});

test('each font is built in one format', () => {
  const fonts = readdirSync(`${BUILT}/assets`).filter((name) => name.startsWith('KaTeX_'));
  expect(new Set(fonts.map((name) => name.split('.').at(-1)))).toEqual(new Set(['woff2']));
});

test('it works as static files under any path', async ({ page, baseURL }) => {
  await page.route('**/*', (route) => {
    const file = new URL(route.request().url()).pathname.match(/^\/some\/where\/(.*)/)?.[1];
    return file === undefined
      ? route.abort()
      : route.fulfill({ path: `${BUILT}/${file || 'index.html'}` });
  });
  await page.goto(`${baseURL}/some/where/`);
  await expect(page.locator('figure[data-ready]')).toHaveCount(10);
});

test('each figure has a text alternative, a reset, a formula and a pointer into the engine', async ({
  open,
  page,
}) => {
  await open('unit-circle');
  await expect(page.locator('section')).toHaveCount(10);
  for (const section of await page.locator('section').all()) {
    await expect(section.locator('.description')).toHaveText(/\w+ \w+ \w+/);
    await expect(section.getByRole('button', { name: 'Reset', exact: true })).toBeVisible();
    await expect(section.locator('.formula .katex').first()).toBeVisible();
    const named = await section.locator('.source code').allInnerTexts();
    const paths = named.filter((each) => each.includes('/'));
    const source = paths.map((path) => readFileSync(inCheckout(path), 'utf8')).join('');
    const names = named.filter((each) => !paths.includes(each)).flatMap((each) => each.split('::'));
    expect(names.filter((name) => !source.includes(name))).toEqual([]);
  }
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`it fits 360 pixels, and axe finds nothing serious, when ${colorScheme}`, async ({
    open,
    page,
  }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme });
    await open('unit-circle');
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(
      ({ impact }) => impact === 'serious' || impact === 'critical',
    );
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  });
}

test('nothing moves under reduced motion, or off screen', async ({ open, page }) => {
  const skeleton = await open('skeleton');
  const framesInAMoment = () =>
    page.evaluate(async () => {
      const real = window.requestAnimationFrame;
      let count = 0;
      window.requestAnimationFrame = (callback) => ((count += 1), real(callback));
      await new Promise((resolve) => setTimeout(resolve, 500));
      window.requestAnimationFrame = real;
      return count;
    });
  await expect.poll(framesInAMoment).toBe(0);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await skeleton.root.scrollIntoViewIfNeeded();
  await expect.poll(framesInAMoment).toBeGreaterThan(0);
  await page.locator('h1').scrollIntoViewIfNeeded();
  await expect.poll(framesInAMoment).toBe(0);
});

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true, deviceScaleFactor: 2, viewport: { width: 360, height: 740 } });

  test('a finger moves a handle of each figure, and does not scroll the page', async ({
    open,
    page,
  }) => {
    await open('unit-circle');
    const screen = await page.context().newCDPSession(page);
    const figures = await page.locator('figure:has(.handle)').all();
    expect(figures.length).toBeGreaterThan(5);
    for (const figure of figures) {
      const handle = figure.locator('.handle').last();
      await handle.evaluate((element) => element.scrollIntoView({ block: 'center' }));
      const [[x, y], scrolled, before] = [
        await centreOf(handle),
        await page.evaluate(() => scrollY),
        await handle.getAttribute('transform'),
      ];
      await screen.send('Input.dispatchTouchEvent', {
        type: 'touchStart',
        touchPoints: [{ x, y }],
      });
      for (const step of [12, 24, 36])
        await screen.send('Input.dispatchTouchEvent', {
          type: 'touchMove',
          touchPoints: [{ x: x - step / 2, y: y + step }],
        });
      await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      await expect(handle).not.toHaveAttribute('transform', before ?? '');
      expect(await page.evaluate(() => scrollY)).toBe(scrolled);
    }
  });
});
