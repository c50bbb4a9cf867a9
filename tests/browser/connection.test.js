// The dashboard when the daemon goes away, or refuses it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADMIN_TOKEN } from './director.js';
import { isInView, press, sees, shownSpan, startDirector, visit } from './support.js';

const GAME_TOKEN = 'a-game-token-for-tests';
const MONITOR_TOKEN = 'a-monitor-token-for-tests';

/** @param {import('playwright-core').Page} page */
function listedWorlds(page) {
  return page
    .locator('#world option')
    .evaluateAll((all) => all.map((each) => each.getAttribute('value')));
}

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
      await page.locator('.glossary').scrollIntoViewIfNeeded();
      await isInView(page, '#connection');

      await director.start();
      for (let time = 11; time <= 20; time++) await director.frame('w', time);
      await sees(page, '#timeline .readout', '0:20');
      assert.doesNotMatch(await page.locator('#notices').innerText(), /not answering/);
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
      assert.deepEqual(await listedWorlds(page), ['mine']);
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
      assert.deepEqual(await listedWorlds(page), ['mine', 'theirs']);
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
      assert.doesNotMatch(await page.locator('#notices').innerText(), /not answering/);
    },
    /^Failed to load resource: .* status of 429/,
  );
});

test("a token for another game says so, and can be changed; the page's command then works", async (t) => {
  const director = await startDirector(t, {}, `game ${GAME_TOKEN} mine`);
  await visit(
    director.url,
    async (page) => {
      await enterToken(page, GAME_TOKEN);
      await sees(page, '#no-world', 'This token sees no running game');
      await enterToken(page, ADMIN_TOKEN);
      await sees(page, '#no-world', 'No game is running yet');
      director.keepRunning((await page.locator('#try-it code').textContent()) ?? '');
      await sees(page, '#connection', 'Live');

      await press(page, 'Change token');
      await enterToken(page, GAME_TOKEN);
      await sees(page, '#no-world', 'This token sees no running game');
      assert.ok(await page.locator('#curves').isHidden());
    },
    /^Failed to load resource: .* status of 40[13]/,
  );
});

test('follows the world that is running, unless one was chosen', async (t) => {
  const director = await startDirector(t);
  await director.frame('a', 0, { id: 'ada' });
  await visit(director.url, async (page) => {
    await sees(page, '#map text', 'ada');
    director.keepPlaying('--world b');
    await sees(page, '#map text', 'p1');
    assert.deepEqual(await page.locator('#world option').allTextContents(), ['a', 'b (running)']);
    await page.selectOption('#world', 'a');
    await sees(page, '#connection', 'Game paused');
    assert.equal(await page.inputValue('#world'), 'a');
    await page.selectOption('#world', 'whichever is running');
    await sees(page, '#map text', 'p1');
  });
});
