// What the tests of both pages share.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { IS_FIREFOX, launch, openPage } from './browser.js';
import { Director } from './director.js';

/** @typedef {import('playwright-core').Page} Page */
/** @typedef {import('node:test').TestContext} TestContext */

/** Names that would be markup, or part of a template, if a page were careless. */
export const HOSTILE = {
  player: '<script>',
  second: '</script><img src=x onerror=alert(1)><!--{{nonce}}',
  site: '<i onclick="alert(1)">',
};

const browser = await launch();
after(() => browser.close());

/** @param {TestContext} t @param {ConstructorParameters<typeof Director>} settings */
export async function startDirector(t, ...settings) {
  const director = new Director(...settings);
  t.after(() => director.remove());
  await director.start();
  return director;
}

/**
 * Opens a page, uses it, and fails if it complained of anything but what is `expected`.
 * @param {string} url @param {(page: Page) => Promise<void>} use @param {RegExp} [expected]
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
export async function visit(url, use, expected, options) {
  // Firefox takes its theme only as it starts.
  const own = IS_FIREFOX && options?.colorScheme === 'dark' && (await launch(true));
  const { page, complaints } = await openPage(own || browser, url, options);
  try {
    await use(page);
  } finally {
    await page.context().close();
    if (own) await own.close();
    assert.deepEqual(
      complaints.filter((text) => !expected?.test(text)),
      [],
    );
  }
}

/** Waits until something visible that matches the selector has the text. @param {Page} page @param {string} selector @param {string | RegExp} hasText */
export function sees(page, selector, hasText) {
  return page.locator(selector, { hasText }).filter({ visible: true }).first().waitFor();
}

/** @param {Page} page @param {string} name */
export function press(page, name) {
  return page.getByRole('button', { name, exact: true }).click();
}

/** @param {Page} page @param {string} selector */
export async function boxOf(page, selector) {
  const box = await page.locator(selector).first().boundingBox();
  assert.ok(box, `${selector} is not shown`);
  return { ...box, middle: { x: box.x + box.width / 2, y: box.y + box.height / 2 } };
}

/** In the middle of something. @param {Page} page @param {string} selector */
export async function doubleClick(page, selector) {
  const target = page.locator(selector).first();
  if (!IS_FIREFOX) return target.dblclick();
  // Firefox takes the driver's two clicks for single ones, so it is given the event itself.
  await target.scrollIntoViewIfNeeded();
  const { x, y } = (await boxOf(page, selector)).middle;
  await target.dispatchEvent('dblclick', { clientX: x, clientY: y });
}

/** With the mouse, from the middle of something. @param {Page} page @param {string} selector @param {number} right_px @param {number} down_px */
export async function drag(page, selector, right_px, down_px) {
  await page.locator(selector).first().scrollIntoViewIfNeeded();
  const { x, y } = (await boxOf(page, selector)).middle;
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right_px, y + down_px, { steps: 4 });
  await page.mouse.up();
}

/** Waits until the top of something is in the window, with nothing over it. @param {Page} page @param {string} selector */
export function isInView(page, selector) {
  return page.waitForFunction((selector) => {
    const element = document.querySelector(selector);
    const { left = 0, top = 0, width = 0 } = element?.getBoundingClientRect() ?? {};
    return element?.contains(document.elementFromPoint(left + width / 2, top + 8));
  }, selector);
}

/** The game time that the curves tell of, in seconds. @param {Page} page */
export async function readoutTime(page) {
  const text = await page.locator('#timeline .readout b').innerText();
  return text.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
}

/** The first and the last time on the curves, as the keyboard finds them. @param {Page} page */
export async function shownSpan(page) {
  const span = [];
  for (const key of ['Shift+ArrowLeft', 'Shift+ArrowRight']) {
    for (let i = 0; i < 11; i++) await page.locator('#timeline .stack').press(key);
    span.push(await readoutTime(page));
  }
  return span;
}

/** How many pixels of the intensity chart have the colour of that curve. @param {Page} page */
export function intensityPixels(page, rgb = [0xc8, 0x52, 0]) {
  return page
    .locator('#timeline canvas')
    .first()
    .evaluate((/** @type {HTMLCanvasElement} */ canvas, [red, green, blue]) => {
      const data =
        canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      let count = 0;
      for (let i = 0; i < data.length; i += 4)
        if (data[i] === red && data[i + 1] === green && data[i + 2] === blue) count++;
      return count;
    }, rgb);
}

/** @param {Page} page */
export async function assertFitsNarrowWindow(page) {
  await page.setViewportSize({ width: 380, height: 800 });
  await page.waitForFunction(() => {
    const charts = [...document.querySelectorAll('canvas')];
    return (
      document.documentElement.scrollWidth <= innerWidth &&
      charts.every((chart) => chart.getBoundingClientRect().right <= innerWidth)
    );
  });
}

/** A world in which two players with hostile names meet the garrison of such a site, and one dies. @param {TestContext} t */
export async function playHostileNames(t) {
  const site = { pos: [40, 0, 0], radius_m: 20, activate_m: 100, garrison: { thug: 3 } };
  const director = await startDirector(t, {
    spawners: { flashpoint: { sites: { [HOSTILE.site]: site } } },
  });
  const npcs = new Map();
  for (let time = 0; time <= 20; time += 0.5) {
    const pos = [time < 8 ? -30 : 35, 0, 0];
    const players = [
      { id: HOSTILE.player, pos, health: Math.min(100, 400 - 20 * time) },
      { id: HOSTILE.second, pos, health: 100 },
    ];
    const { commands } = await director.call('/v1/worlds/w/frames', {
      time,
      players,
      npcs: [...npcs.values()],
    });
    for (const { type, npc, archetype, pos } of commands)
      if (type === 'spawn' && archetype === 'thug')
        npcs.set(npc, { id: npc, archetype, pos, state: 'combat', target: HOSTILE.player });
  }
  return director;
}

/** @param {Page} page @param {number} scripts how many the page has of its own */
export async function assertNamesAreText(page, scripts) {
  assert.deepEqual(
    await page
      .locator('#player option')
      .allTextContents()
      .then((names) => names.sort()),
    [HOSTILE.second, HOSTILE.player],
  );
  await sees(page, '#encounters td', HOSTILE.player);
  await sees(page, '#encounters td', HOSTILE.second);
  await sees(page, '#map text', HOSTILE.site);
  await press(page, `${HOSTILE.site} garrison`);
  await sees(page, '#explanation .key', HOSTILE.site);
  assert.equal(await page.locator('script').count(), scripts);
  assert.equal(await page.locator('img, i, [onerror], [onclick]').count(), 0);
}
