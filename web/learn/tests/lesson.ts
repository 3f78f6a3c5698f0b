import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { errorsOf } from '../../tooling/errors.ts';

/** The light scheme's colours, as the theme has them. */
export const COLOURS = {
  red: [0xc4, 0x29, 0x2f],
  green: [0x18, 0x74, 0x3b],
  blue: [0x1f, 0x5f, 0xd0],
  purple: [0x7b, 0x3c, 0xc4],
  orange: [0xa6, 0x53, 0x00],
};

/** One figure of the article, driven as a reader would drive it. */
export class Lesson {
  readonly root: Locator;

  constructor(
    readonly page: Page,
    name: string,
  ) {
    this.root = page.locator(`figure[data-figure="${name}"][data-ready]`);
  }

  get stage() {
    return this.root.locator('.stage').first();
  }

  readout(name: string) {
    return this.root.locator(`[data-readout="${name}"]`);
  }

  async numbers(name: string) {
    return numbersIn(await this.readout(name).innerText());
  }

  async number(name: string) {
    return (await this.numbers(name))[0];
  }

  handle(label: string) {
    return this.root.getByRole('application', { name: label, exact: true });
  }

  press(label: string) {
    return this.root.getByRole('button', { name: label, exact: true }).click();
  }

  slide(label: string, value: number) {
    return this.root.getByRole('slider', { name: label, exact: true }).fill(String(value));
  }

  /** Drags with the mouse, by pixels right and down. */
  async drag(target: Locator, [right, down]: number[]) {
    await target.scrollIntoViewIfNeeded();
    const [x, y] = await centreOf(target);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + right, y + down, { steps: 5 });
    await this.page.mouse.up();
  }

  /** How many pixels of a picture are near a colour, and the box that they fill. */
  async painted(colour: number[], picture = this.stage) {
    const { width, data } = PNG.sync.read(await picture.screenshot());
    const box = { count: 0, left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
    for (let i = 0; i < data.length; i += 4) {
      if (colour.some((channel, k) => Math.abs(data[i + k] - channel) > 24)) continue;
      const [x, y] = [(i / 4) % width, Math.floor(i / 4 / width)];
      box.count += 1;
      [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
      [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
    }
    return box;
  }
}

function numbersIn(text: string) {
  return (text.replaceAll('−', '-').match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
}

/** By default, as near as two shown decimals allow. */
export function expectNear(actual: number[], expected: number[], within = 0.006) {
  expect(
    actual.map((value, i) => (Math.abs(value - expected[i]) <= within ? expected[i] : value)),
  ).toEqual(expected);
}

/** The product of two matrices, each listed row by row as it is shown. */
export const times = (a: number[], b: number[]) =>
  a.map((_, i) =>
    [0, 1, 2, 3].reduce((sum, k) => sum + a[i - (i % 4) + k] * b[4 * k + (i % 4)], 0),
  );

export async function centreOf(target: Locator) {
  const box = await target.boundingBox();
  if (!box) throw new Error('it is not shown');
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** `open` gives a figure, paused and on screen. Any error on the page fails the test. */
export const test = base.extend<{ open: (name: string) => Promise<Lesson> }>({
  open: async ({ page }, use) => {
    const errors = errorsOf(page);
    await page.emulateMedia({ reducedMotion: 'reduce', colorScheme: 'light' });
    await page.goto('/learn/');
    await use(async (name) => {
      const lesson = new Lesson(page, name);
      await expect(page.locator('figure:not([data-ready])')).toHaveCount(0);
      await lesson.root.scrollIntoViewIfNeeded();
      return lesson;
    });
    expect(errors).toEqual([]);
  },
});

export { expect };
