// Both pages in the dark, on a phone, and with only a keyboard.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { IS_FIREFOX } from './browser.js';
import { crowdedDocks, Director } from './director.js';
import { boxOf, drag, intensityPixels, isInView, sees, visit } from './support.js';

/** @typedef {import('playwright-core').Page} Page */

const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true };
const DARK_INTENSITY = [0xfa, 0x7d, 0x3c];

const director = new Director(crowdedDocks());
after(() => director.remove());
await director.start();
await director.ctl('play --tour --skill novice --speed 0 --duration 400');
const pages = { dashboard: director.url, report: await director.report('play') };

/** Playwright can give Firefox no touches, so there it is the mouse. @param {Page} page @param {string} selector @param {number} right_px @param {number} down_px */
async function swipe(page, selector, right_px, down_px) {
  if (IS_FIREFOX) return drag(page, selector, right_px, down_px);
  await page.locator(selector).scrollIntoViewIfNeeded();
  const { x, y } = (await boxOf(page, selector)).middle;
  const session = await page.context().newCDPSession(page);
  for (let step = 0; step <= 6; step++)
    await session.send('Input.dispatchTouchEvent', {
      type: step ? 'touchMove' : 'touchStart',
      touchPoints: [{ x: x + (right_px * step) / 6, y: y + (down_px * step) / 6 }],
    });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

/** The texts that are too faint for their background, by the contrast ratio of WCAG. */
function faintTexts() {
  const luminance = (/** @type {string} */ colour) => {
    const parts = (colour.match(/[\d.]+/g) ?? []).map(
      (part) => Number(part) / (colour.startsWith('rgb') ? 255 : 1),
    );
    return [0.2126, 0.7152, 0.0722].reduce(
      (sum, weight, i) => sum + weight * ((parts[i] + 0.055) / 1.055) ** 2.4,
      0.05,
    );
  };
  /** @param {Element} element @returns {string} */
  const backdrop = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === 'rgba(0, 0, 0, 0)' && element.parentElement
      ? backdrop(element.parentElement)
      : colour;
  };
  return [...document.querySelectorAll('body *')].flatMap((element) => {
    const style = getComputedStyle(element);
    const hasText = element.firstChild instanceof Text && element.getClientRects().length > 0;
    const ink = element instanceof SVGElement ? style.fill : style.color;
    const ratio = luminance(ink) / luminance(backdrop(element));
    return hasText && Math.max(ratio, 1 / ratio) < 4.5 ? [element.textContent] : [];
  });
}

for (const [name, url] of Object.entries(pages)) {
  test(`the ${name} follows the dark theme`, () =>
    visit(
      url,
      async (page) => {
        await sees(page, '#timeline .readout', /\d:\d\d/);
        const backdrop = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        assert.equal(backdrop, 'rgb(17, 21, 26)');
        assert.ok((await intensityPixels(page, DARK_INTENSITY)) > 20);
        assert.deepEqual(await page.evaluate(faintTexts), []);
        if (IS_FIREFOX) return;
        await page.emulateMedia({ colorScheme: 'light' });
        while (!(await intensityPixels(page)))
          await page.evaluate(() => new Promise(requestAnimationFrame));
        assert.deepEqual(await page.evaluate(faintTexts), []);
      },
      /willReadFrequently/, // Chromium's advice on the test's own reading of pixels
      { colorScheme: 'dark' },
    ));

  test(`on a phone, the ${name}'s map pans, a fight is explained in view, and buttons are large`, () =>
    visit(
      url,
      async (page) => {
        await page.locator('#encounters tbody button').first().click();
        await isInView(page, '#explanation');
        const small = await page.locator('button:visible, select:visible').evaluateAll((all) =>
          all.flatMap((each) => {
            const { width, height } = each.getBoundingClientRect();
            return Math.min(width, height) < 44 ? [each.textContent] : [];
          }),
        );
        assert.deepEqual(small, []);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

        const ring = page.locator('#map .ground .ring circle');
        const place = () =>
          Promise.all(['cx', 'cy'].map(async (key) => Number(await ring.getAttribute(key))));
        const [x, y] = await place();
        await swipe(page, '#map .ground', 120, -60);
        assert.deepEqual(
          (await place()).map((now, axis) => Math.round(now - [x, y][axis])),
          [120, -60],
        );
        if (name === 'report') return;
        await isInView(page, '#connection');
        const point = '#story-peaks [data-point="8"]';
        const before = Number(await page.locator(point).getAttribute('aria-valuenow'));
        await swipe(page, point, 0, -60);
        await sees(page, '#story-state', 'Not saved');
        assert.ok(Number(await page.locator('#story-value').inputValue()) > before + 0.05);
      },
      undefined,
      PHONE,
    ));

  test(`the marks on the ${name}'s map are reached by keyboard`, () =>
    visit(url, async (page) => {
      await page.locator('#map [data-map=all]').click();
      await page.locator('#map .pins > path').nth(1).waitFor();
      await page.locator('#map .ground').focus();
      const captions = [];
      for (const key of ['Tab', 'ArrowRight', 'ArrowLeft']) {
        await page.keyboard.press(key);
        captions.push(await page.locator('#map .caption').innerText());
      }
      assert.match(captions[0], name === 'report' ? /^Died/ : /^p1/);
      assert.notEqual(captions[1], captions[0]);
      assert.equal(captions[2], captions[0]);
      if (name === 'dashboard') return;
      await page.keyboard.press('ArrowLeft');
      const time = (await page.locator('#map .caption').innerText()).split(' · ').at(-1) ?? '';
      assert.ok(!(await page.locator('#explanation').innerText()).includes(time));
      await page.keyboard.press('Enter');
      await sees(page, '#explanation', time);
    }));
}
