// Both pages tell a play as it was: over level loads, reloads and pauses, and for each player.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { press, readoutTime, sees, startDirector, visit } from './support.js';

/** @typedef {import('./director.js').Director} Director */

const NO_SPAWNERS = { spawners: { ambient: null, notoriety: null, flashpoint: null } };
const THUG = { id: 'own', archetype: 'thug', pos: [2, 0, 0], state: 'combat' };

/** Ten seconds, in which the game's own thug kills the player. @param {Director} director */
async function playFatalLevel(director) {
  for (let time = 0; time <= 10; time++)
    await director.frame('w', time, { health: 100 - 10 * time }, { npcs: [THUG] });
}

test('a play stays whole across an open, with its levels marked', async (t) => {
  const director = await startDirector(t, NO_SPAWNERS);
  /** @param {import('playwright-core').Page} page */
  const showsBothLevels = async (page) => {
    await page.locator('#timeline [data-mark=death]').nth(1).waitFor({ state: 'attached' });
    assert.equal(await page.locator('#timeline [data-mark=level]').count(), 1);
    await sees(page, '#timeline .key-row', 'Level began');
    await sees(page, '#encounters tr', '0:11');
    assert.equal(await page.locator('#encounters tbody tr').count(), 2);
    await page.locator('#timeline [data-fight=fatal]').first().waitFor();
    await sees(page, '#timeline .fidelity', 'Fidelity 0%');
  };
  await playFatalLevel(director);
  await visit(director.url, async (page) => {
    await sees(page, '#timeline .readout', '0:10');
    await director.call('/v1/worlds/w/open', {});
    await playFatalLevel(director);
    await showsBothLevels(page);
    assert.equal(await readoutTime(page), 21);
    await page.reload();
    await showsBothLevels(page);
  });
  await director.call('/v1/worlds/w/open', { reset: true });
  await director.frame('w', 0);
  await visit(await director.report('w'), async (page) => {
    assert.deepEqual(await page.locator('#play option').allTextContents(), ['w #1', 'w #2']);
    await showsBothLevels(page);
  });
});

test('the score says when a death came too late to be in it', async (t) => {
  const director = await startDirector(t, NO_SPAWNERS);
  for (let time = 0; time <= 190; time++)
    await director.frame('w', time, { health: time === 20 || time === 190 ? 0 : 100 });
  await visit(await director.report('w'), async (page) => {
    await sees(page, '#score li', '2Deaths');
    await sees(page, '#score .note', 'It leaves out 1 death in');
  });
});

test('a fight from before a reload keeps its threat and its site', async (t) => {
  const yard = { pos: [40, 0, 0], radius_m: 20, activate_m: 100, garrison: { thug: 3 } };
  const director = await startDirector(t, {
    spawners: { ...NO_SPAWNERS.spawners, flashpoint: { sites: { yard } } },
  });
  const npcs = new Map();
  for (let time = 0; time <= 15; time++) {
    const player = { pos: [time < 8 ? -30 : 35, 0, 0], health: Math.min(100, 180 - 10 * time) };
    const { commands } = await director.frame('w', time, player, { npcs: [...npcs.values()] });
    for (const { type, npc, archetype, pos } of commands)
      if (type === 'spawn') npcs.set(npc, { id: npc, archetype, pos, state: 'combat' });
  }
  director.configure(NO_SPAWNERS);
  await director.ctl('reload');
  await director.frame('w', 16);
  for (const url of [director.url, await director.report('w')])
    await visit(url, async (page) => {
      await sees(page, '#encounters td', /^flashpoint$/);
      await press(page, 'yard garrison');
      await sees(page, '#timeline .labelled', /^flashpoint[1-9]/);
      await sees(page, '#map text', 'yard');
    });
});

test('"It cost" is for the player who is chosen', async (t) => {
  const director = await startDirector(t, NO_SPAWNERS);
  for (let time = 0; time <= 4; time++) {
    const players = [
      { id: 'p1', pos: [0, 0, 0], health: 100 - 10 * time },
      { id: 'p2', pos: [1, 0, 0], health: 100 - time },
    ];
    await director.call('/v1/worlds/w/frames', { time, players, npcs: [THUG] });
  }
  await director.call('/v1/worlds/w/open', {});
  for (const url of [director.url, await director.report('w')])
    await visit(url, async (page) => {
      await press(page, "the game's own");
      await sees(page, '#explanation dd', /^p1: 40\shealth/);
      await sees(page, '#explanation dd', /^44\shealth/);
      await page.selectOption('#player', 'p2');
      await press(page, "the game's own");
      await sees(page, '#explanation dd', /^p2: 4\shealth/);
    });
});

test('a game that is paused between samples shows the meters of its last frame', async (t) => {
  const director = await startDirector(t, NO_SPAWNERS);
  await director.frame('w', 0);
  await director.frame('w', 0.4, { health: 35 });
  await visit(director.url, (page) => sees(page, '#timeline .labelled', 'health35%'));
});
