// Steering a game from the dashboard.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOSTILE, playHostileNames, press, sees, startDirector, visit } from './support.js';

test('overrides reach the game, by mouse and by keyboard', async (t) => {
  const director = await startDirector(t);
  director.keepPlaying('--style sneaker');
  await visit(director.url, async (page) => {
    await press(page, 'Stop');
    await sees(page, '#in-force', /Spawning stopped, for \d+:\d\d more/);
    await sees(page, '#held', 'An override has suspended it');
    assert.equal((await director.call('/v1/worlds/play')).overrides[0].action, 'suspend');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.locator('#in-force li').waitFor({ state: 'detached' });

    await press(page, 'Hold attacks');
    await sees(page, '#in-force', /Attacks held back, for \d+:\d\d more/);
    await press(page, 'Resume');
    await page.locator('#in-force li').waitFor({ state: 'detached' });

    await page.selectOption('#override-reach', 'p1');
    await press(page, '2×');
    await sees(page, '#in-force', 'Difficulty set to 2 for p1');
    await page.getByLabel('Start', { exact: true }).getByText('ambush').click();
    await sees(page, '#encounters td', 'ambush');
    await sees(page, '#override-result', /Started at \d+:\d\d: ambush, with \d+ NPC/);
    await press(page, '2');
    await sees(page, '#notoriety', /2 of \d/);
    await sees(page, '#override-result', 'p1 had notoriety 2');
    await press(page, 'relax');
    await sees(page, '#timeline .readout', 'relax');
    assert.equal((await director.call('/v1/worlds/play')).players[0].notoriety, 2);
    await page.locator('#timeline [data-mark=override]').first().waitFor({ state: 'attached' });
  });
});

test('a queued override is shown as such, and can be cancelled', async (t) => {
  const director = await startDirector(t);
  await director.frame('w', 0);
  await visit(director.url, async (page) => {
    await press(page, 'ambush');
    await sees(page, '#override-result', "Queued until the game's next frame");
    await press(page, 'Stop');
    await sees(page, '#in-force li', 'Spawning stopped, queued');
    await press(page, 'Cancel: Encounter ambush');
    await sees(page, '#override-result', 'Cancelled: Encounter ambush');
    const { commands } = await director.frame('w', 1);
    assert.ok(!JSON.stringify(commands).includes('ambush'));
    await sees(page, '#in-force li', /Spawning stopped, for \d+:\d\d more/);
    await sees(page, '[aria-pressed=true]', 'Stop');
    await press(page, 'Cancel: Spawning stopped');
    await page.locator('#in-force li').waitFor({ state: 'detached' });
  });
});

test("the difficulty returns to the game's own", async (t) => {
  const director = await startDirector(t);
  await director.call('/v1/worlds/w/open', { difficulty: 1.5 });
  let time = 0;
  const budget = async () => {
    await director.frame('w', time++);
    return (await director.call('/v1/worlds/w')).players[0].budget;
  };
  const own = await budget();
  await visit(director.url, async (page) => {
    await press(page, '2×');
    await sees(page, '#in-force', 'Difficulty set to 3');
    assert.ok((await budget()) > 1.5 * own);
    await press(page, '1×');
    await sees(page, '#override-result', "The difficulty is the game's own: 1.5");
    assert.equal(await budget(), own);
    await sees(page, '[aria-pressed=true]', /^1×/);
    assert.deepEqual((await director.call('/v1/worlds/w')).overrides, []);
  });
});

test('an encounter that a limit holds up is not called started, and can be cancelled', async (t) => {
  const director = await startDirector(t, { limits: { npcs: 1 } });
  const npcs = [{ id: 'own', archetype: 'civilian', pos: [5, 0, 0] }];
  let time = 0;
  const play = async (/** @type {number} */ seconds) => {
    while (seconds--) await director.frame('w', time++, {}, { npcs });
  };
  await play(1);
  await visit(director.url, async (page) => {
    for (const cancels of [true, false]) {
      await press(page, 'ambush');
      await sees(page, '#override-result', 'Queued');
      await play(2);
      await sees(page, '#override-result', /Not started yet: ambush\..*limits\.npcs/);
      if (cancels) await press(page, 'Cancel: Encounter ambush');
      else await play(20);
      await sees(page, '#override-result', cancels ? 'Cancelled' : /Never started.*limits\.npcs/);
      assert.deepEqual((await director.call('/v1/worlds/w')).waiting, []);
    }
  });
});

test('picking a fight does not change whom overrides hit', async (t) => {
  const director = await playHostileNames(t);
  await visit(director.url, async (page) => {
    await page.selectOption('#override-reach', HOSTILE.second);
    await page.selectOption('#player', HOSTILE.player);
    await press(page, `${HOSTILE.site} garrison`);
    await press(page, 'Stop');
    await sees(page, '#in-force', 'Spawning stopped');
    assert.equal((await director.call('/v1/worlds/w')).overrides[0].player, HOSTILE.second);
  });
});
