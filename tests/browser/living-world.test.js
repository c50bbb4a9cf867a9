// Authored encounters, tracks of notoriety, allies and turf, as both pages tell them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { press, sees, startDirector, visit } from './support.js';

/** @typedef {import('./director.js').Director} Director */
/** @typedef {import('playwright-core').Page} Page */

const NO_CROWD = { pedestrians: null, patrols: null, kings: null, vipers: null };
const NO_ENCOUNTERS = {
  ambush: null,
  mugging: null,
  turf_war: null,
  three_way: null,
  backup: null,
};

/** Gangland, in which nothing happens but these encounters. @param {object} encounters */
function quietGangland(encounters) {
  const ambient = { populations: NO_CROWD, encounters: { ...NO_ENCOUNTERS, ...encounters } };
  return { extends: 'gangland', spawners: { ambient } };
}

/** A game in which whoever is spawned stands by the player, and enemies fight them. */
class Game {
  time = 0;
  health = 100;
  pos = [0, 0, 0];
  ack = 0;
  /** @type {Map<string, object>} */
  npcs = new Map();

  /** @param {Director} director */
  constructor(director) {
    this.director = director;
  }

  /** @param {number} seconds @param {object[]} [events] of the first frame */
  async play(seconds, events = []) {
    for (const end = this.time + seconds; this.time < end; this.time++, events = []) {
      if (this.npcs.size) this.health--;
      const { pos, health, ack } = this;
      const more = { npcs: [...this.npcs.values()], events, ack };
      const { commands } = await this.director.frame('w', this.time, { pos, health }, more);
      for (const { id, type, npc, archetype } of commands) {
        this.ack = id;
        const state = archetype === 'friend' ? 'idle' : 'combat';
        const beside = [pos[0] + 5, 0, pos[2]];
        if (type === 'spawn') this.npcs.set(npc, { id: npc, archetype, pos: beside, state });
      }
    }
  }

  /** @param {object} override @param {number} seconds to play after it */
  async after(override, seconds) {
    await this.director.call('/v1/worlds/w/override', override);
    await this.play(seconds);
  }

  killAll() {
    const events = [...this.npcs.keys()].map((npc) => ({ type: 'killed', npc, player: 'p1' }));
    this.npcs.clear();
    return this.play(3, events);
  }
}

/** @param {Director} director @param {(page: Page) => Promise<void>} use */
async function onBothPages(director, use) {
  for (const url of [director.url, await director.report('w')]) await visit(url, use);
}

/** @param {Page} page @param {string} name */
function pickEncounter(page, name) {
  return page.locator('#encounters').getByRole('button', { name, exact: true }).first().click();
}

test('an encounter with a size of its own is not said to be sized by the director', async (t) => {
  const never = [{ input: 'notoriety', min: 3 }];
  const director = await startDirector(
    t,
    quietGangland({
      mob: { roster: ['thug'], threat: 9, when: never },
      boss: { cast: { brute: 1 }, when: never },
      brawl: { sides: [{ thug: 1 }, { viper: 1 }], when: never },
      help: { cast: { friend: 2 }, when: never },
    }),
  );
  const game = new Game(director);
  await game.play(2);
  for (const name of ['mob', 'brawl', 'help', 'boss']) {
    await game.after({ action: 'start_encounter', name }, 6);
    if (name !== 'help') await game.killAll();
  }
  await onBothPages(director, async (page) => {
    await pickEncounter(page, 'mob');
    await sees(page, '#explanation dd', 'Its size is not fitted to the player');
    await sees(page, '#explanation .key', /encounters\.mob\.threat$/);
    assert.doesNotMatch(await page.locator('#explanation').innerText(), /Allies/);
    await pickEncounter(page, 'boss');
    await sees(page, '#explanation .key', /encounters\.boss\.cast$/);
    await sees(page, '#explanation dd', "threat on the players' side");
    await pickEncounter(page, 'brawl');
    await sees(page, '#explanation dd', 'p1 came upon them');
    await sees(page, '#explanation .key', /encounters\.brawl$/);
    await sees(page, '#timeline [data-mark=began]', 'brawl: a scene began');
    await sees(page, '#timeline [data-mark=allies]', 'help: allies were sent');
  });
});

test('each track of notoriety is named for itself', async (t) => {
  const director = await startDirector(t, quietGangland({}));
  const game = new Game(director);
  await game.play(2);
  await game.after({ action: 'set_notoriety', track: 'kings', value: 1 }, 40);
  await visit(director.url, async (page) => {
    await sees(page, '#tracks li', 'Wanted by kings, at level 1');
    await sees(page, '#tracks li', 'Not wanted by police');
    await sees(page, '#sent b', 'notoriety · kings · p1');
    for (const track of ['police', 'vipers'])
      await sees(page, '#held b', `notoriety · ${track} · p1`);
  });
  await onBothPages(director, async (page) => {
    await pickEncounter(page, 'kings wave');
    await sees(page, '#timeline .readout', 'wanted by kings (1)');
  });
});

test('the map of a past fight shows who held the turf then', async (t) => {
  const boss = { cast: { brute: 1 }, when: [{ input: 'notoriety', min: 3 }] };
  const director = await startDirector(t, quietGangland({ boss }));
  const game = new Game(director);
  game.pos = [0, 0, 430];
  await game.play(10);
  await game.killAll();
  await game.play(10);
  await game.after({ action: 'start_encounter', name: 'boss' }, 6);
  await game.killAll();
  await onBothPages(director, async (page) => {
    for (const [encounter, owner] of [
      ['casino garrison', 'kings'],
      ['boss', 'vipers'],
    ]) {
      await pickEncounter(page, encounter);
      await press(page, 'Whole map');
      await sees(page, '#map text', `uptown (${owner})`);
    }
  });
});
