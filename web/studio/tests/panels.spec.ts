import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { PNG } from 'pngjs';
import type { Command } from '#model';
import { figurePsd } from './art.ts';
import { build, FLAG, visit } from './program.ts';
import { expect, test } from './studio.ts';

const GROUPS: Command[] = [
  { do: 'add', kind: 'group', name: 'cart', offset: [30, 0], rotate: 90 },
  { do: 'add', kind: 'group', name: 'wheel', offset: [30, 20] },
  { do: 'add', kind: 'group', name: 'gear' },
];

const rowOf = (page: Page, name: string) =>
  page.getByRole('treegrid', { name: 'Nodes' }).getByRole('row', { name, exact: true });

const valueOf = (page: Page, channel: string) =>
  page.evaluate((channel) => window.rigwright.studio.scene.value(channel), channel);

/** A place in an element, as shares of its width and height. */
async function placeIn(element: Locator, across = 0.5, down = 0.5): Promise<[number, number]> {
  const box = await element.boundingBox();
  if (!box) throw new Error('the element is not shown');
  return [box.x + across * box.width, box.y + down * box.height];
}

async function drag(page: Page, from: [number, number], to: [number, number]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.move(...to);
  await page.mouse.up();
}

async function enter(page: Page, field: string, text: string) {
  await page.getByRole('textbox', { name: field, exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

test('the tree reorders, re-parents, hides and renames, and names stay text', async ({
  editor,
  page,
}) => {
  await build(page, GROUPS);
  const names = async () => (await editor.state()).nodes.map(({ name }) => name);
  await drag(
    page,
    await placeIn(rowOf(page, 'gear')),
    await placeIn(rowOf(page, 'cart'), 0.5, 0.1),
  );
  await expect.poll(names).toEqual(['gear', 'cart', 'wheel']);

  await drag(page, await placeIn(rowOf(page, 'wheel')), await placeIn(rowOf(page, 'cart')));
  await expect.poll(async () => (await editor.node('wheel')).parent).toBe('cart');
  // It has not moved: 20 above the cart is along the cart's own x.
  const [x, y] = (await editor.node('wheel')).values.offset;
  expect(Math.hypot(x - 20, y)).toBeLessThan(1e-3);

  await rowOf(page, 'gear').hover();
  await editor.press('Hide gear');
  expect(await valueOf(page, 'gear.visible')).toEqual([0]);

  const markup = '<img src=x onerror=alert(1)>';
  await rowOf(page, 'wheel').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await expect(page.getByRole('textbox', { name: 'Name', exact: true })).toBeFocused();
  await page.keyboard.type(`${markup}\n`);
  await expect(rowOf(page, markup)).toHaveText(markup);
  await build(page, [{ do: 'key', clip: markup, property: `${markup}.rotate`, time: 1 }]);
  await editor.choose('Animate');
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('onerror');
  await expect(page.getByRole('menuitem')).toContainText([markup, markup]);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
  expect((await editor.state()).undo).toHaveLength(6);
});

test('a field takes an expression, with completion and errors in place', async ({
  editor,
  page,
}) => {
  await build(page, GROUPS);
  await rowOf(page, 'gear').click();
  await editor.press('Drive Rotate by an expression');
  const formula = page.getByRole('combobox', { name: 'Rotate expression' });
  for (const typed of ['-car', '.rot']) {
    await page.keyboard.type(typed);
    await page.keyboard.press('Tab');
  }
  await expect(formula).toHaveValue('-cart.Rotate');

  await page.keyboard.type(' / pony\n');
  await expect(page.getByRole('alert')).toContainText('pony');
  expect((await editor.node('gear')).expressions).toEqual({});
  await formula.fill('-cart.Rotate / 4');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('textbox', { name: 'Rotate', exact: true })).toHaveValue('-22.5');

  await enter(page, 'Offset Y', 'wheel.Pos.y * 2');
  expect(await valueOf(page, 'gear.offset')).toEqual([0, 40, 0]);
});

test('a field changes every selected node, and what is typed is keyed where it was typed', async ({
  editor,
  page,
}) => {
  await build(page, [...GROUPS, { do: 'clip', clip: 'spin', length: 2 }]);
  await rowOf(page, 'cart').click();
  await rowOf(page, 'gear').click({ modifiers: ['ControlOrMeta'] });
  await enter(page, 'Offset Y', '5');
  const { nodes, undo } = await editor.state();
  expect(nodes.map(({ values }) => values.offset.join())).toEqual(['30,5,0', '30,20,0', '0,5,0']);
  expect(undo).toHaveLength(2);

  await editor.choose('Animate');
  await enter(page, 'Playhead', '1');
  await page.getByRole('textbox', { name: 'Rotate', exact: true }).fill('40');
  await page.getByRole('img', { name: 'Time, in seconds' }).click({ position: { x: 60, y: 10 } });
  const { tracks } = await editor.state();
  expect(tracks.map(({ channel, keys }) => [channel, keys.at(-1)?.time])).toEqual([
    ['cart.rotate', 1],
    ['gear.rotate', 1],
  ]);
});

test('keys are made, moved, copied, deleted and eased', async ({ editor, page }) => {
  await build(page, [...GROUPS, { do: 'clip', clip: 'spin', length: 2 }]);
  await editor.choose('Animate');
  await rowOf(page, 'gear').click();
  await enter(page, 'Playhead', '1');
  await enter(page, 'Rotate', '80');
  const keys = async () =>
    (await editor.state()).tracks[0].keys.map(({ time, value }) => [time, value[0]]);
  expect(await keys()).toEqual([
    [0, 0],
    [1, 80],
  ]);

  const ruler = page.getByRole('img', { name: 'Time, in seconds' });
  const [, y] = await placeIn(page.getByRole('button', { name: 'All keys' }));
  const at = async (time: string): Promise<[number, number]> => [
    (await placeIn(ruler.getByText(time, { exact: true })))[0],
    y,
  ];
  await drag(page, await at('1'), await at('2'));
  expect(await keys()).toEqual([
    [0, 0],
    [2, 80],
  ]);
  await page.keyboard.press('ControlOrMeta+C');
  await page.keyboard.press('ControlOrMeta+V');
  expect(await keys()).toEqual([
    [0, 0],
    [1, 80],
    [2, 80],
  ]);
  // The second press finds no key, and must not take the node.
  for (let press = 0; press < 2; press++) await page.keyboard.press('Delete');
  expect(await keys()).toEqual([
    [0, 0],
    [2, 80],
  ]);

  await page.mouse.click(...(await at('0')), { button: 'right' });
  await page.getByRole('menuitem', { name: 'Ease in', exact: true }).click();
  // CSS's `ease-in` has gone 31.5% of the way at half time.
  expect((await valueOf(page, 'gear.rotate'))?.[0]).toBeCloseTo(80 * 0.3154, 1);

  await editor.choose('Curves');
  const steps = (await editor.state()).undo.length;
  const curves = page.getByRole('img', { name: 'Curves' });
  const [, top] = await placeIn(curves.locator('.key').last());
  await drag(page, await placeIn(curves.locator('.handle circle').first()), [
    (await at('1'))[0],
    top,
  ]);
  const { tracks, undo } = await editor.state();
  const [x1, y1] = tracks[0].keys[0].ease;
  expect(Math.hypot(x1 - 0.5, y1 - 1)).toBeLessThan(0.02);
  expect(undo).toHaveLength(steps + 1);

  // Zoomed out to a half about the last key, which stays put.
  const heightOf = async (index: number) => (await placeIn(curves.locator('.key').nth(index)))[1];
  const [last, rise] = [await heightOf(1), (await heightOf(0)) - (await heightOf(1))];
  await page.mouse.move((await at('0.5'))[0], last);
  await page.mouse.wheel(0, 400 * Math.LN2);
  await expect.poll(async () => Math.abs((await heightOf(0)) - last - rise / 2)).toBeLessThan(1);
});

test('the Enter that ends a word of an input method stays in the field', async ({
  editor,
  page,
}) => {
  await build(page, GROUPS);
  await rowOf(page, 'gear').click();
  await editor.press('Drive Scale by an expression');
  for (const name of ['Scale expression', 'Rotate', 'Node name']) {
    const field = page.locator(`input[aria-label="${name}"]`);
    await field.fill('2');
    await field.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    expect((await editor.state()).undo, name).toHaveLength(1);
    await field.press('Escape');
  }
});

test('the palette runs actions and commands, and the sheet lists shortcuts', async ({
  editor,
  page,
}) => {
  await build(page, GROUPS);
  const pick = async (query: string) => {
    await page.keyboard.press('ControlOrMeta+K');
    await page.keyboard.type(query);
    await expect(page.locator('[role=menuitem][data-focused]')).toContainText(query);
    await page.keyboard.press('Enter');
  };
  await pick('wheel');
  await expect.poll(async () => (await editor.state()).selection).toEqual(['wheel']);
  await pick('Add collider');
  await enter(page, 'Radius', '7');
  await expect.poll(async () => (await editor.state()).nodes.at(-1)?.settings.radius).toBe(7);
  await pick('Undo');
  await expect.poll(async () => (await editor.state()).nodes.length).toBe(3);

  await page.keyboard.press('?');
  const sheet = page.getByRole('dialog', { name: 'Keyboard shortcuts' });
  await expect(sheet.locator('dl > div', { hasText: /^Undo/ })).toContainText(/(Ctrl\+|⌘)Z/);
  await expect(sheet).toContainText('Paint weights');
});

test('a menu says which of its toggles are on', async ({ editor, page }) => {
  await build(page, GROUPS);
  for (const checked of [true, false]) {
    await editor.press('View');
    await page.getByRole('menuitemcheckbox', { name: 'Show grid', checked }).click();
    await expect(page.getByRole('menu')).toHaveCount(0);
    await editor.drawn();
  }
});

test('a dialog that fails leaves the rest of the studio', async ({ page }) => {
  await visit(page);
  await build(page, GROUPS);
  await page.evaluate(() => {
    const commands = window.rigwright.useStudio.getState().registry?.commands ?? [];
    commands.map = () => {
      throw new Error('a fault');
    };
  });
  await page.keyboard.press('ControlOrMeta+K');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('a fault');
  await page.keyboard.press('Escape');
  await rowOf(page, 'gear').click();
});

test('sliders tune a motion, and layers are marked', async ({ editor, page }) => {
  await editor.open(['ginger.psd', figurePsd()]);
  await page.getByRole('grid', { name: 'Clips' }).getByText('walk').click();
  const length = async () =>
    Number(await page.getByRole('textbox', { name: 'Length' }).inputValue());
  const usual = await length();
  const speed = page.getByRole('group', { name: 'Speed' });
  // The track runs from 0.25 to 3.
  await drag(
    page,
    await placeIn(speed.locator('.thumb')),
    await placeIn(speed.locator('.track'), 1.75 / 2.75),
  );
  expect(await length()).toBeCloseTo(usual / 2, 1);
  expect((await editor.state()).undo).toEqual(['Change speed']);
  // A screen reader sets the value, with no drag that could end.
  await page.getByRole('slider', { name: 'Stride' }).fill('1.5');
  expect((await editor.state()).undo).toEqual(['Change speed', 'Change stride']);

  await page.getByRole('tab', { name: 'Layers' }).click();
  await editor.press(/How arm L moves/);
  await page.getByRole('option', { name: 'Soft' }).click();
  const arm = async () => (await editor.state()).layers.find(({ path }) => path[0] === 'arm L');
  await expect.poll(async () => (await arm())?.mode).toBe('soft');
  expect((await editor.node((await arm())?.meshes[0] ?? '')).settings.soft).toBeTruthy();
});

test('a still is exported at the size and on the ground that were asked for', async ({
  editor,
  page,
}) => {
  await build(page, FLAG);
  await editor.press('Export');
  await editor.format('PNG');
  await enter(page, 'Size', '96');
  await editor.choose('Colour');
  await page.getByLabel('Background colour').fill('#204080');
  // Choosing what is already chosen keeps that colour.
  await editor.choose('Colour');
  const { width, data } = PNG.sync.read(readFileSync(await editor.download('Download')));
  expect([width, ...data.subarray(0, 4)]).toEqual([96, 0x20, 0x40, 0x80, 255]);
});

test('a sprite sheet plays in its preview', async ({ editor, page }) => {
  await build(page, FLAG);
  await editor.press('Export');
  await editor.format('Sprite sheet');
  const player = page.getByRole('img', { name: 'The sheet, playing' });
  await expect(player).toHaveJSProperty('width', 192);
  const shown = () => player.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await expect.poll(shown).not.toBe(await shown());
});

test('axe finds no fault in the start page, the editor or its dialogs', async ({
  editor,
  page,
}) => {
  const audit = async () => {
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    ).toEqual([]);
  };
  await audit();
  await build(page, FLAG);
  await editor.choose('Animate');
  await rowOf(page, 'flag').click();
  await audit();
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.getByRole('tab', { name: 'Character' }).click();
  await audit();
  for (const keys of ['ControlOrMeta+K', 'ControlOrMeta+E']) {
    await page.keyboard.press(keys);
    await expect(page.getByRole('dialog')).toBeVisible();
    await audit();
    await page.keyboard.press('Escape');
  }
});
