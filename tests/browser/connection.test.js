// The dashboard when the daemon goes away, or refuses it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADMIN_TOKEN } from './director.js';
import { press, sees, shownSpan, startDirector, visit } from './support.js';

const GAME_TOKEN = 'a-game-token-for-tests';
const MONITOR_TOKEN = 'a-monitor-token-for-tests';

/** @param {import('playwright-core').Page} page @param {string} token */
async function enterToken(page, token) {
  await page.fill('#token', token);
  await page.keyboard.press('Enter');
}

test('reconnects after a restart, and shows nothing twice', async (t) => {
  const director = await startDirector(t);
  for (let time = 0; time <= 10; time++)
    await director.frame('w', time, { health: time === 5 ? 0 : 100 });
  // Chromium itself logs each request that fails.
  await visit(
    director.url,
    async (page) => {
      await sees(page, '#timeline .readout', '0:10');
      await director.stop();
      await sees(page, '#connection', 'Reconnecting');
      await sees(page, '[role=alert]', 'The director is not answering');
      await press(page, 'Stop');
      await sees(page, '#override-result', 'Not done');

      await director.start();
      for (let time = 11; time <= 20; time++) await director.frame('w', time);
      await sees(page, '#timeline .readout', '0:20');
      assert.equal(await page.locator('#notices [role=alert]').count(), 0);
      assert.equal(await page.locator('#timeline [data-mark=death]').count(), 1);
      assert.ok((await shownSpan(page))[0] <= 1);
    },
    /^Failed to load resource: net::ERR_/,
  );
});

test("asks for a token, and with a game's shows only its worlds", async (t) => {
  const director = await startDirector(t, {}, `game ${GAME_TOKEN} mine\nmonitor ${MONITOR_TOKEN}`);
  for (const world of ['mine', 'theirs']) await director.frame(world, 0);
  await visit(
    director.url,
    async (page) => {
      await sees(page, '#locked', 'This director needs a token');
      await enterToken(page, '“a-token-in-curly-quotes”');
      await page.locator('#token:invalid').waitFor();
      await enterToken(page, 'not-the-right-token');
      await sees(page, '#token-refusal', 'The token is not known');
      await enterToken(page, MONITOR_TOKEN);
      await sees(page, '#token-refusal', "not open to a monitor's token");

      await enterToken(page, ` ${GAME_TOKEN} `);
      await press(page, 'Stop');
      await sees(page, '#in-force', 'Spawning stopped');
      assert.deepEqual(await page.locator('#world option').allTextContents(), ['mine']);
      assert.ok(await page.locator('#reload').isHidden());
      await page.reload();
      await sees(page, '#map text', 'p1');
      assert.ok(!page.url().includes(GAME_TOKEN));
    },
    /^Failed to load resource: .* status of 40[13]/,
  );
});

test("an admin's token shows every world", async (t) => {
  const director = await startDirector(t, {}, '');
  for (const world of ['mine', 'theirs']) await director.frame(world, 0);
  await visit(
    director.url,
    async (page) => {
      await enterToken(page, ADMIN_TOKEN);
      await press(page, 'Reload config');
      await sees(page, '#reloaded', 'Nothing has changed');
      assert.deepEqual(await page.locator('#world option').allTextContents(), ['mine', 'theirs']);
    },
    /^Failed to load resource: .* status of 401/,
  );
});

test('says why the daemon will not stream, and goes on once it will', async (t) => {
  const director = await startDirector(t, { telemetry: { max_streams: 0 } });
  await director.frame('w', 0);
  await visit(
    director.url,
    async (page) => {
      await sees(page, '[role=alert]', 'telemetry.max_streams');
      director.configure({});
      await press(page, 'Reload config');
      await sees(page, '#map text', 'p1');
      assert.equal(await page.locator('#notices [role=alert]').count(), 0);
    },
    /^Failed to load resource: .* status of 429/,
  );
});
