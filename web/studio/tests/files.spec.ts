import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { errorsOf } from '../../tooling/errors.ts';
import {
  build,
  FLAG,
  furthestApart,
  inCheckout,
  nodeNames,
  openFiles,
  SMALL_ART,
  test,
  verticesOf,
  visit,
} from './program.ts';

const DATA = process.env.RIGWRIGHT_DATA ?? inCheckout('../shared/data');

/** Waits until the browser's storage holds work that has changes. */
async function autosaved(page: Page) {
  const isKept = () =>
    new Promise((resolve) => {
      const opening = indexedDB.open('rigwright');
      opening.onsuccess = () => {
        const all = opening.result.transaction('autosave').objectStore('autosave').getAll();
        all.onsuccess = () => resolve(all.result.some(({ dirty }) => dirty));
      };
    });
  await expect.poll(() => page.evaluate(isKept)).toBe(true);
}

const asksBeforeClosing = (page: Page) =>
  page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

test('a picture gets the command line’s rig, and a saved rig plays the same there', async ({
  page,
  program,
}) => {
  await visit(page);
  expect(await openFiles(page, SMALL_ART)).toBe(true);
  const native = program.pose(SMALL_ART);
  const [{ name: mesh, positions }] = native.meshes;
  expect(await nodeNames(page)).toEqual(native.nodes.map(({ name }) => name));
  expect(furthestApart(await verticesOf(page, mesh), positions)).toBeLessThan(1e-3);

  await build(page, [
    { do: 'key', clip: 'idle', property: 'root.rotate', time: 0.3, value: 20 },
    { do: 'key', clip: 'idle', property: 'root.rotate', time: 0, value: 0 },
  ]);
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await (await saving).saveAs(program.path('saved.rigz'));
  for (const time of [0.7, 0.35]) {
    const shown = await verticesOf(page, mesh, { clip: 'idle', time });
    const played = program.pose('saved.rigz', '--clip', 'idle', '--time', String(time));
    // In pixels. The builds' sines and fused multiplies differ, and physics carries that along.
    expect(furthestApart(shown, played.meshes[0].positions)).toBeLessThan(0.05);
  }
});

test('the shortcut for saving works in a dialog too', async ({ page }) => {
  await visit(page);
  expect(await openFiles(page, SMALL_ART)).toBe(true);
  await page.keyboard.press('ControlOrMeta+K');
  await expect(page.getByRole('dialog').locator(':focus')).toBeVisible();
  const saving = page.waitForEvent('download', { timeout: 20_000 });
  await page.keyboard.press('ControlOrMeta+S');
  expect((await saving).suggestedFilename()).toMatch(/\.rigz$/);
});

test('a rig opens with its assets, and a bad file leaves it as it was', async ({
  page,
  program,
}) => {
  program.run(['new', '-o', 'flag.rig']);
  program.edit('flag.rig', FLAG);
  const assets = readdirSync(program.path('flag.assets')).map((name) =>
    program.path(`flag.assets/${name}`),
  );
  await visit(page);
  expect(await openFiles(page, ...assets, program.path('flag.rig'))).toBe(true);
  await build(page, [{ do: 'rename', node: 'tip', name: 'end' }]);

  writeFileSync(program.path('cut.png'), readFileSync(SMALL_ART).subarray(0, 500));
  expect(await openFiles(page, program.path('cut.png'))).toBe(false);
  await expect(page.getByRole('alert')).toContainText('cut.png: the PNG is cut short');
  expect(await openFiles(page, program.path('flag.rig'))).toBe(false);
  await expect(page.getByRole('alert').last()).toContainText('drop it together with this file');
  expect(await nodeNames(page)).toEqual(['pole', 'end', 'flag']);
  await page.evaluate(() => window.rigwright.studio.undo());
  expect(await nodeNames(page)).toEqual(['pole', 'tip', 'flag']);
});

test('a packed model has the command line’s vertices', async ({ page, program }) => {
  const model = `${DATA}/gltf/Fox-meshopt.glb`;
  test.skip(!existsSync(model), 'no test data');
  await visit(page);
  expect(await openFiles(page, model)).toBe(true);
  const [{ name, positions }] = program.pose(model, '--clip', 'Run', '--time', '0.4').meshes;
  const shown = await verticesOf(page, name, { clip: 'Run', time: 0.4 });
  expect(furthestApart(shown, positions)).toBeLessThan(1e-3);
});

test('an exported still has the command line’s pixels', async ({ page, program }) => {
  program.run(['new', '-o', 'flag.rigz']);
  program.edit('flag.rigz', FLAG);
  program.run(['render', 'flag.rigz', '--clip', 'swing', '--time', '0.3', '-o', 'native.png']);
  await visit(page);
  await openFiles(page, program.path('flag.rigz'));
  const bytes = await page.evaluate(async () => {
    const made = await window.rigwright.studio.make({ format: 'png', time: 0.3 });
    return [...new Uint8Array((await made?.files[0].arrayBuffer()) ?? new ArrayBuffer())];
  });
  const ours = PNG.sync.read(Buffer.from(bytes));
  const native = PNG.sync.read(readFileSync(program.path('native.png')));
  expect(ours.data.length).toBe(native.data.length);
  // A sample on the very edge may fall either way.
  const differing = ours.data.filter((value, i) => Math.abs(value - native.data[i]) > 2);
  expect(differing.length).toBeLessThan(ours.data.length / 1000);
});

test('work comes back after its tab is closed, until it is given up', async ({ page, context }) => {
  await visit(page);
  await build(page, FLAG);
  await autosaved(page);
  await page.close();

  const next = await context.newPage();
  await visit(next);
  expect(await nodeNames(next)).toEqual(['pole', 'tip', 'flag']);
  expect(await next.evaluate(() => window.rigwright.useStudio.getState().dirty)).toBe(true);
  await next.keyboard.press('Alt+N');
  await next.getByRole('dialog', { name: 'Save untitled first?' }).getByText('Cancel').click();
  await next.getByRole('button', { name: 'Start afresh' }).click();
  expect(await nodeNames(next)).toBeUndefined();
  await next.getByRole('button', { name: 'Bring it back' }).click();
  expect(await nodeNames(next)).toEqual(['pole', 'tip', 'flag']);
});

test('a tab asks before closing once another has taken its autosave', async ({ page, context }) => {
  await visit(page);
  await build(page, FLAG);
  await autosaved(page);
  expect(await asksBeforeClosing(page)).toBe(false);
  const other = await context.newPage();
  await visit(other);
  await build(other, [{ do: 'remove', node: 'tip' }]);
  await expect.poll(() => asksBeforeClosing(page)).toBe(true);
});

test('a drag that outlasts a background job keeps both', async ({ page }) => {
  await visit(page);
  await build(page, FLAG);
  const turn = await page.evaluate(async () => {
    const { studio, useStudio } = window.rigwright;
    const job = studio.runInBackground({ do: 'rename', node: 'tip', name: 'end' }, 'Rename');
    const until = (isBusy: boolean) =>
      new Promise((done) => useStudio.subscribe(({ job }) => Boolean(job) === isBusy && done(0)));
    await until(true);
    const drag = studio.begin('Rotate');
    drag.set([{ channel: 'pole.rotate', value: [10] }]);
    await until(false);
    await new Promise(requestAnimationFrame);
    drag.set([{ channel: 'pole.rotate', value: [25] }]);
    drag.commit();
    await job;
    return studio.node('pole')?.values.rotate;
  });
  expect(turn).toEqual([25]);
  expect(await nodeNames(page)).toEqual(['pole', 'end', 'flag']);
});

test('full storage is reported, and editing and saving go on', async ({
  page,
  context,
  baseURL,
}) => {
  const errors = errorsOf(page);
  await visit(page);
  const browser = await context.newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', { origin: baseURL ?? '', quotaSize: 1 });
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await build(page, FLAG);
  await expect(page.getByText('storage is full')).toBeVisible();
  await page.getByRole('separator').first().press('ArrowRight');
  await build(page, [{ do: 'remove', node: 'tip' }]);
  expect(await nodeNames(page)).toEqual(['pole', 'flag']);
  expect(await asksBeforeClosing(page)).toBe(true);

  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await saving;
  expect(await asksBeforeClosing(page)).toBe(false);
  expect(errors).toEqual([]);
});

test('a job that runs out of memory says so, and leaves the open work', async ({
  page,
  program,
}) => {
  const large = program.path('large.png');
  writeFileSync(large, PNG.sync.write(new PNG({ width: 2500, height: 2500 }), { filterType: 0 }));
  const starting = page.waitForEvent('worker');
  await visit(page);
  await build(page, FLAG);
  const worker = await starting;
  await worker.evaluate(() => {
    WebAssembly.Memory.prototype.grow = () => {
      throw new RangeError('no more memory');
    };
  });
  expect(await openFiles(page, large)).toBe(false);
  await expect(page.getByRole('alert')).toContainText('The browser ran out of memory');
  expect(await nodeNames(page)).toEqual(['pole', 'tip', 'flag']);
  expect(await openFiles(page, SMALL_ART)).toBe(true);
});

test('a model opens as Windows or macOS saved it', async ({ page, program }) => {
  const save = (name: string, words: string) => {
    writeFileSync(program.path(name), `\uFEFF${words.replaceAll('\n', '\r\n')}`, 'utf16le');
    return program.path(name);
  };
  const picture = program.path('Épée 1.PNG'.normalize('NFD'));
  writeFileSync(picture, readFileSync(SMALL_ART));
  const files = [
    save('Меч.MTL', 'newmtl a\nmap_Kd épée 1.png\n'),
    save('мой меч.OBJ', 'mtllib меч.mtl\nv\t0 0 0\n\nv 1,5 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n'),
  ];
  await visit(page);
  expect(await openFiles(page, picture, ...files)).toBe(true);
  expect(await verticesOf(page, 'мой меч')).toEqual([0, 0, 0, 1.5, 0, 0, 0, 1, 0]);
  const outline = await page.evaluate(() => window.rigwright.useStudio.getState().outline);
  expect(outline?.pictures).toHaveLength(1);
});

test('it runs as static files under any path, and asks for nothing else', async ({
  page,
  baseURL,
}) => {
  const strays: string[] = [];
  await page.context().route('**/*', async (route) => {
    const address = route.request().url();
    const within = address.split(`${baseURL}/some/where/`)[1];
    if (within === undefined) strays.push(address);
    await route.fulfill({
      path: inCheckout(`build/share/rigwright/web/${within || 'index.html'}`),
    });
  });
  await visit(page, '/some/where/');
  expect(await openFiles(page, SMALL_ART)).toBe(true);
  expect(strays).toEqual([]);
});

test('an edit made the moment before a reload is kept', async ({ page }) => {
  page.on('dialog', (dialog) => void dialog.accept());
  await visit(page);
  await openFiles(page, inCheckout('examples/art/fox.png'));
  for (const name of ['first', 'second', 'third']) {
    await build(page, [{ do: 'add', kind: 'bone', name }]);
    await page.reload();
    await expect.poll(() => nodeNames(page).catch(() => [])).toContain(name);
  }
});
