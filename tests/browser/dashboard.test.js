// The dashboard on a game that is running, or that has been played.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crowdedDocks } from './director.js';
import {
  assertFitsNarrowWindow,
  assertNamesAreText,
  HOSTILE,
  intensityPixels,
  isInView,
  playHostileNames,
  press,
  readoutTime,
  sees,
  shownSpan,
  startDirector,
  visit,
} from './support.js';

test('explains that there is no world, and then shows the game that starts', async (t) => {
  const director = await startDirector(t);
  await visit(director.url, async (page) => {
    await sees(page, '#no-world', 'No game is running yet');
    await sees(page, '#no-world code', `directorctl --url ${director.url} play`);
    director.keepPlaying('--tour --speed 20 --skill expert');
    await sees(page, '#connection', /Live/);
    assert.ok(await page.locator('#no-world').isHidden());

    await page.locator('#timeline [data-mark=wave]').first().waitFor({ state: 'attached' });
    await sees(page, '#encounters td', 'notoriety wave');
    await sees(page, '#sent li', /spawners\.notoriety/);
    await sees(page, '#held li', /spawners\./);
    await page
      .locator('#map .pins title', { hasText: 'civilian' })
      .first()
      .waitFor({ state: 'attached' });
    await sees(page, '#map text', 'p1');
    assert.ok((await intensityPixels(page)) > 20);
    const shown = await page.locator('#timeline .readout b').innerText();
    await page.locator('#timeline .readout b', { hasNotText: shown }).waitFor();
    await assertFitsNarrowWindow(page);
  });
});

test('switches world and player, and keeps the choice over a reload', async (t) => {
  const director = await startDirector(t);
  await director.frame('a', 7, { id: 'ada', health: 40 });
  await director.frame('a', 8, { id: 'ada', health: 40 });
  director.keepPlaying('--world b --skill novice+expert');
  await visit(`${director.url}/#world=a`, async (page) => {
    await sees(page, '#timeline .labelled', 'health40%');
    await page.selectOption('#world', 'b');
    await page.selectOption('#player', 'p2');
    await sees(page, '#timeline .labelled', 'health100%');
    assert.deepEqual(await page.locator('#player option').allTextContents(), ['p1', 'p2']);
    await page.reload();
    await sees(page, '#connection', 'Live');
    assert.deepEqual(
      [await page.inputValue('#world'), await page.inputValue('#player')],
      ['b', 'p2'],
    );
    await page.selectOption('#world', 'a');
    await sees(page, '#connection', 'Game paused at 0:08');
  });
});

test("shows the game's target, and its items on the map and the timeline", async (t) => {
  const director = await startDirector(t, { extends: 'outbreak' });
  await director.ctl('play --game no-regen,finite-ammo --skill novice --speed 0 --duration 240');
  const items = [{ id: 'own', name: 'medkit', pos: [9, 0, 0] }];
  const { players } = await director.frame('play', 241, {}, { items });
  await visit(director.url, async (page) => {
    await sees(page, '#timeline .labelled', `Target${players[0].target_intensity.toFixed(2)}`);
    for (const kind of ['item_placed', 'item_picked_up'])
      await page.locator(`#timeline [data-mark=${kind}]`).first().waitFor({ state: 'attached' });
    await page
      .locator('#map [data-item] title', { hasText: "medkit · the game's own" })
      .waitFor({ state: 'attached' });
    assert.equal(await page.locator('#timeline .labelled', { hasText: 'supply' }).count(), 0);
  });
});

test('opens with the history, in which the fight at the docks can be found', async (t) => {
  const director = await startDirector(t, crowdedDocks());
  await director.ctl('play --tour --skill novice --speed 0 --duration 600');
  await visit(director.url, async (page) => {
    await page.selectOption('#length', 'everything');
    await sees(page, '#timeline .readout', '10:00');
    assert.ok((await shownSpan(page))[0] <= 1);

    await page.fill('#search', 'Docks garrison');
    await page.locator('#encounters tbody tr').last().click();
    await sees(page, '#explanation', '20 thug, 2 brute');
    await sees(page, '#explanation dd', /where the story asked for 0\.\d\d/);
    await sees(page, '#explanation .key', 'spawners.flashpoint.sites.docks');
    await sees(page, '#timeline .readout', 'docks');
    await page.locator('#map .ground .ring').waitFor();
    const [from, to] = await shownSpan(page);
    assert.ok(to - from < 400, `${from} to ${to}`);
    await press(page, 'Back to live');
    await page.mouse.move(0, 0);
    assert.equal(await readoutTime(page), 600);
  });
});

test('"everything" fetches from the disk what the stream left out', async (t) => {
  const director = await startDirector(t, {
    ...crowdedDocks(),
    telemetry: { history_bytes: 20000 },
  });
  await director.ctl('play --tour --skill novice --speed 0 --duration 1800 --fps 1');
  const records = (await director.ctl('export play --format jsonl'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const deaths = records.filter(({ kind }) => kind === 'death').length;
  assert.ok(deaths > 0);
  await visit(director.url, async (page) => {
    await sees(page, '#timeline .readout', '30:00');
    await page.selectOption('#length', 'everything');
    await page.locator('#older:empty').waitFor({ state: 'attached' });
    assert.deepEqual(await shownSpan(page), [0, 1800]);
    assert.equal(await page.locator('#timeline [data-mark=death]').count(), deaths);
    await sees(page, '#timeline .fidelity', /Fidelity \d+%: \d+ of \d+ fights on target/);
    assert.ok((await page.locator('#timeline [data-fight]').count()) > 10);
  });
});

test('starts afresh in a new epoch, and keeps a closed world on show', async (t) => {
  const director = await startDirector(t);
  await director.frame('w', 500, { id: 'old' });
  await visit(director.url, async (page) => {
    await sees(page, '#map text', 'old');
    await director.call('/v1/worlds/w/open', { reset: true });
    await sees(page, '#no-player', 'has not reported a player');
    for (const time of [0, 1, 2]) await director.frame('w', time, { id: 'new' });
    await sees(page, '#timeline .readout', '0:02');
    await page.locator('#player option', { hasText: /^new$/ }).waitFor({ state: 'attached' });
    assert.deepEqual(await page.locator('#player option').allTextContents(), ['new']);
    await page
      .locator('#map title', { hasText: 'about to spawn' })
      .first()
      .waitFor({ state: 'attached' });
    await director.call('/v1/worlds/w/close', {});
    await sees(page, '#connection', 'World closed');
    assert.equal(await readoutTime(page), 2);
  });
});

test('shows a bad reload until it is mended, and then what changed', async (t) => {
  const director = await startDirector(t);
  await director.frame('w', 0);
  await visit(director.url, async (page) => {
    await sees(page, '#map text', 'p1');
    director.configure({ limits: { npsc: 40 } });
    await assert.rejects(director.ctl('reload'));
    await sees(
      page,
      '[role=alert]',
      /still in force.*game\.json, line 4: limits\.npsc .*did you mean "npcs"/,
    );
    await page.locator('#timeline [data-mark=reload_failed]').waitFor();
    await page.locator('.glossary').scrollIntoViewIfNeeded();
    await isInView(page, '#notices [role=alert]');

    director.configure({
      limits: { npcs: 40 },
      resources: { stamina: { kind: 'offensive', max: 10 } },
    });
    await press(page, 'Reload config');
    await sees(page, '#reloaded .key', 'limits.npcs');
    await page.locator('#notices [role=alert]').waitFor({ state: 'detached' });
    await page.locator('#timeline [data-mark=reload]').waitFor();
    await sees(page, '#timeline .labelled', 'stamina');
  });
});

test('news waits for the end of a click, so that the page does not move from under it', async (t) => {
  const director = await startDirector(t);
  await director.frame('w', 0);
  await visit(director.url, async (page) => {
    await sees(page, '#map text', 'p1');
    await page.locator('#story').scrollIntoViewIfNeeded();
    await sees(page, '#story-players button', 'Novice');
    await page.locator('.glossary summary').hover();
    await page.mouse.down();
    director.configure({ limits: { npsc: 40 } });
    await assert.rejects(director.ctl('reload'));
    for (let polls = 0; polls < 3; polls++) await page.waitForResponse(/v1\/status/);
    assert.equal(await page.locator('[role=alert].notice').count(), 0);
    await page.mouse.up();
    await page.locator('.glossary[open]').waitFor();
    await sees(page, '[role=alert]', 'still in force');
  });
});

test('names from the game and the config stay text', async (t) => {
  const director = await playHostileNames(t);
  await director.frame('other', 0, {}, { [HOSTILE.player]: 1 });
  await visit(`${director.url}/#world=w`, async (page) => {
    await sees(page, '#map text', HOSTILE.player);
    await assertNamesAreText(page, 2);
    await page.selectOption('#player', HOSTILE.player);
    await page.selectOption('#override-reach', HOSTILE.player);
    await press(page, 'Stop');
    await sees(page, '#in-force', `for ${HOSTILE.player}`);
    await page.selectOption('#world', 'other');
    await page.getByText('about what the game sends').click();
    await sees(page, '#warnings li', HOSTILE.player);
  });
});

test('forgets the oldest samples, so that memory is bounded', async (t) => {
  const director = await startDirector(t, {
    spawners: { ambient: null, notoriety: null, flashpoint: null },
  });
  const players = Array.from({ length: 50 }, (_, i) => ({ id: `p${i}`, pos: [i, 0, 0] }));
  await director.call('/v1/worlds/w/frames', { time: 0, players });
  await visit(director.url, async (page) => {
    await page.selectOption('#length', 'everything');
    for (let time = 1; time <= 900; time++) {
      await director.call('/v1/worlds/w/frames', { time, players });
      // The daemon cuts off a reader that falls far behind.
      if (time % 60 === 0) await sees(page, '#timeline .readout', `${time / 60}:00`);
    }
    const [from, to] = await shownSpan(page);
    assert.equal(to, 900);
    await sees(page, '#older', 'This page is full');
    assert.ok(to - from <= 40000 / players.length && to - from > 600, `from ${from}`);
  });
});
