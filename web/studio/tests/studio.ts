import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { PNG } from 'pngjs';
import type { Pixel, Point } from '#model';
import { errorsOf } from '../../tooling/errors.ts';
import { test as base, inCheckout, visit } from './program.ts';

export const example = (path: string): [name: string, content: Buffer] => [
  path.slice(path.lastIndexOf('/') + 1),
  readFileSync(inCheckout(`examples/${path}`)),
];

export const by = ([x, y]: Pixel, right: number, down: number): Pixel => [x + right, y + down];
export const gap = (a: readonly number[], b: readonly number[]): number =>
  Math.hypot(...a.map((value, i) => value - b[i]));

/**
 * The studio, driven as a user would drive it. The model is only ever read: to find where to point,
 * and to see what came of it. Pixels count from the viewport's corner.
 */
export class Editor {
  constructor(readonly page: Page) {}

  get viewport() {
    return this.page.getByRole('application', { name: 'Character' });
  }

  state() {
    return this.page.evaluate(() => {
      const { outline, selection, undo, clip, tracks, playing, renderer } =
        window.rigwright.useStudio.getState();
      const { nodes = [], ranges = [], layers = [], creature = null } = outline ?? {};
      const clips = outline?.clips.map(({ name }) => name) ?? [];
      const rig = { nodes, ranges, layers, creature, clips };
      return { ...rig, selection, undo, clip, tracks, playing, renderer };
    });
  }

  async node(name: string) {
    const node = (await this.state()).nodes.find((each) => each.name === name);
    if (!node) throw new Error(`there is no node ${name}`);
    return node;
  }

  /** Waits for the last change to be drawn. A panel that it opened resizes the view a frame later. */
  drawn() {
    return this.page.evaluate(async () => {
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    });
  }

  /** Where a node is on the screen. */
  async at(name: string): Promise<Pixel> {
    await this.drawn();
    return this.page.evaluate((name) => {
      const nodes = window.rigwright.studio.scene.nodes();
      return nodes.find((node) => node.name === name)?.at ?? [NaN, NaN];
    }, name);
  }

  /** The last three joints of the limb that ends nearest to a place, from its tip upwards. */
  async limbNearest(world: Point): Promise<string[]> {
    const { nodes } = await this.state();
    const goal = await this.project(world);
    const tips = nodes.filter(({ kind, children }) => kind === 'bone' && children.length === 0);
    const gaps = await Promise.all(tips.map(async ({ name }) => gap(await this.at(name), goal)));
    const limb = [tips[gaps.indexOf(Math.min(...gaps))]];
    while (limb.length < 3) limb.push(await this.node(limb[limb.length - 1].parent ?? ''));
    return limb.map(({ name }) => name);
  }

  async project(world: Point): Promise<Pixel> {
    await this.drawn();
    return this.page.evaluate(
      (at) => window.rigwright.studio.scene.project(at) ?? [NaN, NaN],
      world,
    );
  }

  /** `x y z` for each vertex of some art, as it is posed. */
  vertices(name: string): Promise<number[]> {
    return this.page.evaluate(
      (name) => [...(window.rigwright.studio.scene.mesh(name, 0)?.world ?? [])],
      name,
    );
  }

  async drop(...files: [name: string, content: Buffer][]) {
    const dataTransfer = await this.page.evaluateHandle(
      (list) => {
        const transfer = new DataTransfer();
        for (const [name, base64] of list) {
          const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
          transfer.items.add(new File([bytes], name));
        }
        return transfer;
      },
      files.map(([name, content]) => [name, content.toString('base64')]),
    );
    await this.page.dispatchEvent('body', 'drop', { dataTransfer });
  }

  /** Drops a character on the start page, and waits until it is drawn. */
  async open(...files: [name: string, content: Buffer][]) {
    await this.drop(...files);
    await this.page.waitForFunction(() => window.rigwright.useStudio.getState().renderer);
  }

  press(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  choose(name: string | RegExp) {
    return this.page.getByRole('radio', { name, exact: true }).click();
  }

  /** In the export dialog, whose radio buttons lie hidden under their labels. */
  format(title: string) {
    return this.page
      .getByRole('radiogroup', { name: 'Format' })
      .getByText(title, { exact: true })
      .click();
  }

  tool(name: string) {
    const tools = this.page.getByRole('toolbar', { name: 'Tools' });
    return tools.getByRole('button', { name, exact: true }).click();
  }

  async hover([x, y]: Pixel, steps = 1) {
    const box = await this.viewport.boundingBox();
    if (!box) throw new Error('the viewport is not shown');
    await this.page.mouse.move(box.x + x, box.y + y, { steps });
  }

  click(at: Pixel) {
    return this.drag(at);
  }

  /** Presses at the first pixel, and goes through the rest without letting go. */
  async hold(from: Pixel, ...through: Pixel[]) {
    await this.hover(from);
    await this.page.mouse.down();
    for (const at of through) await this.hover(at, 3);
  }

  async drag(from: Pixel, ...through: Pixel[]) {
    await this.hold(from, ...through);
    await this.page.mouse.up();
  }

  /** The file that a button downloads, saved under its own name. */
  async download(button: string): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    const path = test.info().outputPath(file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }

  /** The red, green and blue that the user sees at a pixel. */
  async colourAt([x, y]: Pixel): Promise<number[]> {
    await this.drawn();
    const box = await this.viewport.boundingBox();
    const clip = { x: (box?.x ?? 0) + x, y: (box?.y ?? 0) + y, width: 1, height: 1 };
    return [...PNG.sync.read(await this.page.screenshot({ clip })).data.subarray(0, 3)];
  }
}

/** `editor` is the studio at its start. Any error on the page fails the test. */
export const test = base.extend<{ editor: Editor }>({
  viewport: { width: 1280, height: 720 },
  editor: async ({ page }, use) => {
    const errors = errorsOf(page);
    page.on('dialog', (dialog) => void dialog.accept());
    await page.emulateMedia({ colorScheme: 'light' });
    await visit(page);
    await use(new Editor(page));
    expect(errors).toEqual([]);
  },
});

export { expect };
