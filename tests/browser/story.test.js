// The story editor.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Director } from './director.js';
import { doubleClick, drag, press, sees, startDirector, visit } from './support.js';

/** @typedef {import('playwright-core').Page} Page */

const CONFIG = `// Ours.
{
  "extends": "city", /* for now */
  "story": {
    "peaks": [
      [0, 0.3], // gently
      [600, 0.3] // the boss
    ]
  },
}
`;

/** @param {Page} page */
async function drawnStory(page) {
  return JSON.parse(`{${await page.locator('#story-text').textContent()}}`).story;
}

/** The mean peak of one player's fights, once the preview is of the story as drawn. @param {Page} page @param {string} skill */
async function previewedPeak(page, skill) {
  await page.locator('#story[aria-busy=false] [data-skill]').first().waitFor();
  const titles = await page.locator(`[data-skill=${skill}] title`).allTextContents();
  const peaks = titles.map((title) => Number(/ at ([\d.]+),/.exec(title)?.[1]));
  assert.ok(peaks.length >= 8, `${peaks}`);
  return peaks.reduce((sum, peak) => sum + peak) / peaks.length;
}

test('a dragged story is previewed, tried, taken back, and saved among the comments', async (t) => {
  const director = new Director();
  t.after(() => director.remove());
  director.configText = CONFIG;
  director.flags.push('-w');
  await director.start();
  let time = 0;
  const target = async () => (await director.frame('w', time++)).players[0].target_intensity;
  assert.equal(await target(), 0.3);
  await visit(director.url, async (page) => {
    await page.locator('#story').scrollIntoViewIfNeeded();
    const gentle = await previewedPeak(page, 'average');
    for (const point of [0, 1]) await drag(page, `#story-peaks [data-point="${point}"]`, 0, -61);
    assert.deepEqual((await drawnStory(page)).peaks, [
      [0, 0.6],
      [600, 0.6],
    ]);
    for (const skill of ['novice', 'average', 'expert'])
      assert.ok((await previewedPeak(page, skill)) > gentle + 0.1, skill);
    await sees(page, '#story-players', /Novice\d+% on target.*Average\d+%.*Expert\d+%/);

    await press(page, 'Try on w');
    await sees(page, '#story-state', 'w is playing this story');
    assert.equal(await target(), 0.6);
    await press(page, 'Stop trying');
    await sees(page, '#story-state', 'Not saved');
    assert.equal(await target(), 0.3);
    assert.equal(director.configText, CONFIG);

    await press(page, 'Undo');
    await press(page, 'Try on w');
    await sees(page, '#in-force', 'A drawn story tried');
    await press(page, 'Save');
    await sees(page, '#story-state', 'Saved to game.json');
    assert.equal(director.configText, CONFIG.replace('[0, 0.3]', '[0, 0.6]'));
    assert.deepEqual((await director.call('/v1/worlds/w')).overrides, []);
    assert.ok((await target()) > 0.59);
  });
});

test('is drawn by keyboard with no game running, and without -w gives text that loads', async (t) => {
  const story = {
    peaks: [
      [0, 0.3],
      [600, 0.5],
    ],
    repeats: false,
  };
  const director = await startDirector(t, { story });
  await visit(director.url, async (page) => {
    await page.getByRole('slider', { name: 'Peak 1' }).focus();
    for (const key of ['ArrowUp', 'Enter', 'Shift+ArrowUp', 'ArrowRight', 'Tab', 'Delete'])
      await page.keyboard.press(key);
    assert.deepEqual((await drawnStory(page)).peaks, [
      [0, 0.31],
      [305, 0.51],
    ]);
    await page.keyboard.press('Control+z');
    await page.getByLabel('Seconds played').fill('9000');
    await page.keyboard.press('Enter');
    await page.getByLabel('Draw the rests').check();
    await page.getByRole('slider', { name: 'Rest 2' }).press('ArrowDown');
    const drawn = await drawnStory(page);
    assert.deepEqual(drawn.peaks, [
      [0, 0.31],
      [600, 0.51],
      [600, 0.5],
    ]);
    assert.deepEqual(drawn.rests_s, [
      [0, 45],
      [600, 44],
    ]);

    await sees(page, '#story-as-text', 'the daemon was started without -w');
    assert.equal(await page.getByRole('button', { name: 'Save' }).count(), 0);
    director.configure({ story: drawn });
    await director.ctl('reload');
    await sees(page, '#story-state', 'Drag a point');
  });
});

test("a game's token draws and tries a story that follows a value, but cannot save it", async (t) => {
  const token = 'a-game-token-for-tests';
  const story = {
    follows: 'progress',
    peaks: [
      [0, 0.3],
      [1, 0.6],
    ],
  };
  const director = new Director({ story }, `game ${token} w`);
  t.after(() => director.remove());
  director.flags.push('-w');
  await director.start();
  const frame = (/** @type {number} */ time) =>
    director.frame('w', time, {}, { values: { progress: 0.5 } });
  await frame(0);
  await visit(
    director.url,
    async (page) => {
      await page.fill('#token', token);
      await page.keyboard.press('Enter');
      // The curves come above the editor, and would move it from under the pointer.
      await sees(page, '#timeline .readout', '0:00');
      await doubleClick(page, '#story-peaks svg');
      assert.equal((await drawnStory(page)).peaks.length, 3);
      await page.getByLabel('progress').fill('0.5');
      await page.locator('#story-value').fill('0.2');
      await page.keyboard.press('Enter');
      await press(page, 'Try on w');
      await sees(page, '#story-state', 'w is playing this story');
      assert.equal((await frame(1)).players[0].target_intensity, 0.2);
      await previewedPeak(page, 'expert');
      await sees(page, '#story-as-text', "saving takes an admin's token");
      assert.equal(await page.getByRole('button', { name: 'Save' }).count(), 0);
    },
    /^Failed to load resource: .* status of 40[13]/,
  );
});
