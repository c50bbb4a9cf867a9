// A report of many plays: its totals and filters, what it leaves out, and how it prints.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { crowdedDocks, Director } from './director.js';
import { press, sees, startDirector, visit } from './support.js';

/** @typedef {import('playwright-core').Page} Page */

const PLAYS = 12;
const director = new Director(crowdedDocks());
/** @type {any} */
let report;

before(async () => {
  await director.start();
  const flags = '--tour --skill novice --speed 0 --duration 240';
  await Promise.all(
    Array.from({ length: PLAYS }, (_, i) =>
      director.ctl(`play --world w${i + 1} --seed ${i + 1} ${flags}`),
    ),
  );
  report = JSON.parse(await director.ctl('--json report state'));
});
after(() => director.remove());

/** @returns {any[]} */
const allDeaths = () =>
  report.plays.flatMap((/** @type {any} */ play) =>
    play.marks.filter((/** @type {any} */ mark) => mark.kind === 'death'),
  );

/** Each row's cells. @param {Page} page @param {string} id */
async function rowsOf(page, id) {
  const rows = await page.locator(`#${id} tbody tr`).all();
  return Promise.all(rows.map((row) => row.locator('td').allTextContents()));
}

test('totals rank places, spawners, encounters and enemies, and each has every death once', async () => {
  const atDocks = allDeaths().filter(({ place }) => place === 'docks');
  assert.ok(atDocks.length > PLAYS / 2);
  await visit(await director.report('state'), async (page) => {
    const worst = [];
    for (const facet of ['place', 'spawner', 'encounter', 'enemy']) {
      const rows = await rowsOf(page, `by-${facet}`);
      const deaths = rows.map((cells) => Number(cells.at(-1)));
      assert.equal(
        deaths.reduce((sum, count) => sum + count),
        report.score.deaths,
        facet,
      );
      assert.deepEqual(
        deaths,
        [...deaths].sort((a, b) => b - a),
      );
      worst.push(rows[0][0]);
    }
    assert.deepEqual(worst, ['docks', 'flashpoint', 'docks garrison', 'thug']);
    assert.equal((await rowsOf(page, 'by-place'))[0].at(-1), `${atDocks.length}`);
  });
});

test('a row of the totals filters the other totals, the moments, the map and the encounters', async () => {
  await visit(await director.report('state'), async (page) => {
    const diedOnMap = () => page.locator('#map [data-spot]', { hasText: /^Died/ }).count();
    const spotsOfAll = await page.locator('#map [data-spot]').count();
    assert.equal(await diedOnMap(), report.score.deaths);
    const [, fought, , , deaths] =
      (await rowsOf(page, 'by-spawner')).find(([name]) => name === 'ambient') ?? [];
    await press(page, 'Only ambient');
    await sees(page, '#filters button', 'Spawner: ambient');
    assert.equal(await diedOnMap(), Number(deaths));
    assert.ok((await page.locator('#map [data-spot]').count()) < spotsOfAll);
    const kinds = await rowsOf(page, 'by-encounter');
    assert.equal(
      kinds.reduce((sum, cells) => sum + Number(cells[1]), 0),
      Number(fought),
    );
    const spawners = (await rowsOf(page, 'encounters')).map((cells) => cells[3]);
    assert.deepEqual([...new Set(spawners)], ['ambient']);
    await sees(page, '#searched', /^\d+ of \d+$/);
    await press(page, 'Spawner: ambient ×');
    assert.equal(await page.locator('#map [data-spot]').count(), spotsOfAll);
  });
});

test('the list of moments says how many there are, and a search finds any of them', async () => {
  const { moments } = report;
  const mildest = moments.at(-1);
  const itsButton = `#moments [data-moment="${moments.length - 1}"]`;
  assert.match(await director.ctl('report state'), new RegExp(`3 of ${moments.length}`));
  await visit(await director.report('state'), async (page) => {
    await sees(page, '#moment-count', `20 of ${moments.length}`);
    assert.equal(await page.locator(itsButton).count(), 0);
    await page.fill('#search', `${mildest.title} ${report.plays[mildest.play].world}`);
    await sees(page, itsButton, mildest.title);
    await page.fill('#search', '');
    await page
      .locator('#moments')
      .getByText(`Show more (${moments.length - 20} left)`)
      .click();
    assert.equal(await page.locator('#moments li').count(), Math.min(80, moments.length));
  });
});

test('says which flags left something out, and lets --place be lifted', async () => {
  await visit(await director.report('state --place docks --from 0:30'), async (page) => {
    await sees(page, '#selection', '--from 0:30');
    const places = (await rowsOf(page, 'encounters')).map((cells) => cells[4]);
    assert.deepEqual([...new Set(places)], ['docks']);
    await page.fill('#search', 'no real fight');
    await sees(page, '#moments', 'None matches the search and the filters');
    await press(page, 'Place: docks ×');
    await page.fill('#search', '');
    await sees(page, '#moment-count', /^20 of/);
    assert.ok(await page.locator('#filters').isHidden());
  });
});

test('shows wanted against got for each fight, with fidelity', async () => {
  await visit(await director.report('state'), async (page) => {
    await sees(page, '#fidelity-of-all b', `${Math.round(100 * report.score.fidelity)}%`);
    await page.selectOption('#play', '0');
    const { fights, score } = report.plays[0];
    await sees(page, '#fidelity', `Fidelity ${Math.round(100 * score.fidelity)}%`);
    assert.deepEqual(
      (await rowsOf(page, 'fights')).map((cells) => cells.slice(3, 5)),
      fights.map((/** @type {any} */ fight) => [
        fight.target_intensity.toFixed(2),
        fight.peak_intensity.toFixed(2),
      ]),
    );
    await press(page, 'Whole play');
    assert.equal(await page.locator('#timeline [data-fight]').count(), fights.length);
    await page.locator('#fights td button').first().click();
    await sees(page, '#explanation', `wanted ${fights[0].target_intensity.toFixed(2)}`);
  });
});

test('prints every row and column of its tables on portrait A4', async (t) => {
  await visit(await director.report('state'), async (page) => {
    if (page.context().browser()?.browserType().name() !== 'chromium')
      return t.skip('only Chromium is made to print here');
    const pdf = await page.pdf({ format: 'A4', margin: { left: '1cm', right: '1cm' } });
    const text = execFileSync('pdftotext', ['-layout', '-', '-'], { input: pdf }).toString();
    /** @type {any[]} */
    const encounters = report.plays.flatMap((/** @type {any} */ play) => play.encounters);
    const rows = text.slice(text.search(/Encounter +Play/), text.indexOf('Wanted against got'));
    assert.ok(encounters.length > 30);
    for (const [outcome, word] of [
      ['won', 'Won'],
      ['died', 'Died'],
    ])
      assert.equal(
        rows.split(word).length - 1,
        encounters.filter((each) => each.outcome === outcome).length,
        word,
      );
    const plays = text.slice(text.search(/Play +Began/));
    assert.match(plays, /Deaths/);
    assert.match(
      plays,
      new RegExp(`${report.plays.at(-1).world} .* ${report.plays.at(-1).score.deaths}\n`),
    );
    assert.equal(await page.locator('#encounters tbody tr').count(), 10);
  });
});

test('names the plays that are on another map, and totals telemetry of release 0.1.0', async (t) => {
  const released = fileURLToPath(new URL('../fixtures/telemetry-1', import.meta.url));
  const other = await startDirector(t, { extends: 'horde' });
  await other.ctl('play --world horde --skill novice --speed 0 --duration 200');
  await visit(await other.report(`horde ${released}`), async (page) => {
    await sees(page, '#explanation', 'Died at docks');
    await sees(page, '#off-map', /on another map, in horde/);
    const [docks] = await rowsOf(page, 'by-place');
    assert.deepEqual([docks[0], docks.at(-1)], ['docks', '1']);
    assert.notEqual(docks[3], '0%');
  });
});

test('before and after opens on the pair that was named, and a fatal fight can be the highest', async (t) => {
  const other = await startDirector(t, { spawners: { ambient: null, flashpoint: null } });
  const npcs = [{ id: 'own', archetype: 'thug', pos: [2, 0, 0], state: 'combat' }];
  for (const [world, blow] of Object.entries({ fatal: 20, gentle: 10, between: 5 }))
    for (let time = 0; time <= 5; time++)
      await other.frame(world, time, { health: 100 - blow * time }, { npcs });
  await visit(await other.report('between gentle fatal'), async (page) => {
    assert.equal(await page.locator('#before option:checked').innerText(), 'gentle');
    assert.equal(await page.locator('#after option:checked').innerText(), 'fatal');
    const cells = page.locator('#differences tr', { hasText: 'Highest load' }).locator('td');
    assert.deepEqual(await cells.allTextContents(), ['50%', '100%', '↑ up']);
  });
});
