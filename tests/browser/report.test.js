// The page of `directorctl report`, opened as a file.
import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { crowdedDocks } from './director.js';
import {
  assertFitsNarrowWindow,
  assertNamesAreText,
  HOSTILE,
  intensityPixels,
  playHostileNames,
  press,
  readoutTime,
  sees,
  shownSpan,
  startDirector,
  visit,
} from './support.js';

/** @param {number} share */
const percent = (share) => `${Math.round(share * 100)}%`;

test('leads from a moment to its curves, its place and the key to change', async (t) => {
  const director = await startDirector(t, crowdedDocks());
  await director.ctl('play --tour --skill novice --speed 0 --duration 900');
  /** @type {{score: {score: number}, moments: {title: string, time: number}[]}} */
  const { score, moments } = JSON.parse(await director.ctl('--json report play'));
  await visit(await director.report('play'), async (page) => {
    assert.equal(await page.locator('.headline > b').first().innerText(), percent(score.score));
    assert.deepEqual(
      await page.locator('#moments b').allTextContents(),
      moments.slice(0, 20).map(({ title }) => title),
    );
    await sees(page, '#explanation', moments[0].title);
    assert.ok((await intensityPixels(page)) > 20);
    assert.ok(await page.locator('#comparison').isHidden());
    assert.match(await page.locator('#about').innerText(), /directed by \d+\.\d+\.\d+/);
    assert.match(await page.locator('#play-table tbody').innerText(), /\d+\.\d+\.\d+/);

    await page.fill('#search', 'at docks garrison');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    const title = await page.locator('#moments [aria-current] b').innerText();
    assert.ok(await page.locator('#moments button').first().getAttribute('aria-current'));
    const { time } =
      moments[Number(await page.locator('#moments [aria-current]').getAttribute('data-moment'))];
    await sees(page, '#explanation', title);
    await sees(page, '#explanation .key', 'spawners.flashpoint.sites.docks.garrison');
    assert.equal(await readoutTime(page), Math.floor(time));
    await page.locator('#map .ground .ring').waitFor();
    const [from, to] = await shownSpan(page);
    assert.ok(from < time && time < to && to - from < 300, `${from} to ${to}`);
    await press(page, 'Whole play');
    assert.deepEqual(await shownSpan(page), [0, 900]);
    await assertFitsNarrowWindow(page);
  });
});

test('sorts and picks encounters, picks on the map, and zooms by dragging', async (t) => {
  const director = await startDirector(t, crowdedDocks());
  await director.ctl('play --tour --skill novice --speed 0 --duration 900');
  await visit(await director.report('play'), async (page) => {
    await press(page, 'Threat');
    await page
      .locator('#encounters')
      .getByText(/Show more \(/)
      .click();
    const cells = await page.locator('#encounters td:nth-child(7)').allTextContents();
    const threats = cells.map((text) => Number(text.replace(/.*×/, '')));
    assert.ok(threats.length > 10);
    assert.deepEqual(
      threats,
      [...threats].sort((a, b) => b - a),
    );
    await page.locator('#encounters tbody tr', { hasText: '20 thug' }).first().click();
    await sees(page, '#explanation dd', 'p1 came near docks');
    await page.locator('#timeline .overlay .picked').waitFor();

    await press(page, 'Whole map');
    const spot = page.locator('#map [data-spot]').last();
    const [title] = (await spot.locator('title').textContent())?.split(' · ') ?? [];
    await spot.click();
    const load = /\d+%/.exec(title)?.[0] ?? 'Died';
    await sees(page, '#moments [aria-current], #explanation .lead', load);

    await press(page, 'Whole play');
    const {
      x = 0,
      y = 0,
      width = 0,
    } = (await page.locator('#timeline .u-over').first().boundingBox()) ?? {};
    await page.mouse.move(x + width / 3, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + (2 * width) / 3, y + 20);
    await page.mouse.up();
    const [from, to] = await shownSpan(page);
    assert.ok(Math.abs(from - 300) < 5 && Math.abs(to - 600) < 5, `${from} to ${to}`);
  });
});

test('compares two plays of a folder', async (t) => {
  const director = await startDirector(t);
  await director.playBeforeAndAfter();
  mkdirSync(join(director.folder, 'playtests'));
  for (const world of ['before', 'after'])
    await director.ctl(`export ${world} --out playtests/${world}.jsonl`);
  /** @type {{plays: {world: string, score: {score: number}}[]}} */
  const { plays } = JSON.parse(await director.ctl('--json report playtests'));
  const scores = ['before', 'after'].map((name) =>
    percent(plays.find(({ world }) => world === name)?.score.score ?? NaN),
  );
  await visit(await director.report('playtests'), async (page) => {
    await page.selectOption('#before', { label: 'before' });
    await page.selectOption('#after', { label: 'after' });
    const cellsOf = (/** @type {string} */ hasText) =>
      page.locator('#differences tr', { hasText }).locator('td').allTextContents();
    assert.deepEqual((await cellsOf('Pacing score')).slice(0, 2), scores);
    const [before, after] = (await cellsOf('docks garrison')).map((text) =>
      Number(/threat ([\d.]+)/.exec(text)?.[1]),
    );
    assert.ok(before > 2 * after, `${before}, then ${after}`);
    assert.equal(await page.locator('#comparison canvas').count(), 4);

    const spotsOfAll = await page.locator('#map [data-spot]').count();
    await press(page, 'after');
    assert.equal(await page.locator('#play option:checked').innerText(), 'after');
    await page.selectOption('#map-reach', 'one');
    assert.ok((await page.locator('#map [data-spot]').count()) < spotsOfAll);
    await assertFitsNarrowWindow(page);
  });
});

test('draws samples that were exported with nothing else', async (t) => {
  const director = await startDirector(t);
  await director.ctl('play --speed 0 --duration 20');
  await director.ctl('export play --type samples --out samples.jsonl');
  await visit(await director.report('samples.jsonl'), async (page) => {
    await sees(page, '#score', 'A score needs three minutes of play');
    await sees(page, '#timeline .labelled', 'health100%');
    await sees(page, '#encounters', 'No encounter');
  });
});

test('tells what became of the supplies, and where', async (t) => {
  const director = await startDirector(t, { extends: 'outbreak' });
  await director.ctl('play --game no-regen,finite-ammo --skill novice --speed 0 --duration 400');
  const { supplies } = JSON.parse(await director.ctl('--json report play')).plays[0];
  assert.ok(supplies.picked_up > 1);
  await visit(await director.report('play'), async (page) => {
    await sees(page, '#about', `${supplies.picked_up} of ${supplies.placed} items picked up`);
    await press(page, 'Whole play');
    await press(page, 'Whole map');
    assert.equal(await page.locator('#timeline [data-mark=item_placed]').count(), supplies.placed);
    assert.equal(await page.locator('#map [data-item=item_picked_up]').count(), supplies.picked_up);
  });
});

test('leaves rests white and shades fights, with or without a setup, from any release', async (t) => {
  const director = await startDirector(t);
  await director.ctl('play --tour --speed 0 --duration 200');
  const released = fileURLToPath(new URL('../fixtures/telemetry-1', import.meta.url));
  await director.ctl('export play --type samples --out new.jsonl');
  await director.ctl(`export ${released} --type samples --out old.jsonl`);
  for (const source of ['play', 'new.jsonl', released, 'old.jsonl'])
    await visit(await director.report(source), async (page) => {
      await press(page, 'Whole play');
      const fillOf = (/** @type {string} */ phase) =>
        page
          .locator(`#timeline .lanes title:text-is("${phase}") + rect`)
          .first()
          .evaluate((box) => getComputedStyle(box).fill);
      const white = 'color(srgb 1 1 1)';
      // Samples of release 0.1.0 show a rest only by a target of 0, which its fade did not have.
      if (source !== 'old.jsonl') assert.equal(await fillOf('fade'), white, source);
      assert.notEqual(await fillOf('build'), white, source);
    });
});

test('names from the game and the config stay text', async (t) => {
  const director = await playHostileNames(t);
  await visit(await director.report('w'), async (page) => {
    await sees(page, '#moments button', `Died at ${HOSTILE.site}`);
    await sees(page, '#explanation', HOSTILE.player);
    await page.locator('#timeline [data-mark=death]').waitFor();
    await assertNamesAreText(page, 3);
  });
});

test("both pages carry uPlot's licence", async (t) => {
  const director = await startDirector(t);
  await director.ctl('play --speed 0 --duration 2');
  for (const page of [
    await director.ctl('report play --out -'),
    await (await fetch(director.url)).text(),
  ])
    assert.match(page, /Copyright \(c\) \d+ Leon Sorokin\s+Permission is hereby granted/);
});
