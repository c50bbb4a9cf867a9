// A navigation mesh on the maps of both pages.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { press, sees, startDirector, visit } from './support.js';

/** @typedef {import('playwright-core').Page} Page */

/** Square tiles of 2 m about the origin, but for those in walls. @param {number} side @param {(x: number, z: number) => boolean} isWall */
function tiles(side, isWall) {
  const vertices = [];
  const polygons = [];
  for (let z = -side; z < side; z += 2)
    for (let x = -side; x < side; x += 2) {
      if (isWall(x + 1, z + 1)) continue;
      const corners = [0, 1, 2, 3].map((corner) => vertices.length + corner);
      polygons.push(polygons.length % 2 ? corners : corners.reverse());
      const y = Math.max(0, -z / 20);
      vertices.push([x, y, z], [x + 2, y, z], [x + 2, y, z + 2], [x, y, z + 2]);
    }
  return { vertices, polygons };
}

/** @param {number} x @param {number} z */
const isNorthEast = (x, z) => x > 10 && z > 10;
/** @param {number} x @param {number} z */
const isInTown = (x, z) => isNorthEast(x, z) || (Math.abs(x) % 60 > 44 && Math.abs(z) % 60 > 44);

/**
 * Waits until the mesh is painted thus, this far from the middle of the map.
 * @param {Page} page @param {number} away_px @param {string} expected north-west, north-east, south-west and south-east; # for a wall
 */
function seesQuarters(page, away_px, expected) {
  return page.waitForFunction(
    ({ away_px, expected }) => {
      const canvas = document.querySelector('#map canvas:not([hidden])');
      if (!(canvas instanceof HTMLCanvasElement)) return false;
      // Chromium complains if the page's own canvas is read again and again.
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', {
        willReadFrequently: true,
      });
      copy?.drawImage(canvas, 0, 0);
      const quarters = [-1, 1].flatMap((down) =>
        [-1, 1].map((right) => {
          const [x, y] = [canvas.width / 2 + right * away_px, canvas.height / 2 + down * away_px];
          return (copy?.getImageData(x, y, 1, 1).data[0] ?? 0) > 230 ? '.' : '#';
        }),
      );
      return quarters.join('') === expected;
    },
    { away_px, expected },
  );
}

test('the dashboard draws 50,000 polygons, asks for them once, and follows a new map', async (t) => {
  const director = await startDirector(t, { spawners: { flashpoint: null }, regions: null });
  await director.frame('w', 0);
  const reply = await director.call('/v1/worlds/w/map', { mesh: tiles(270, isInTown) });
  assert.ok(reply.mesh.polygons > 50000);
  await visit(director.url, async (page) => {
    await seesQuarters(page, 30, '.#..');
    await sees(page, '#map .legend', 'Off the mesh');
    await sees(page, '#map .legend', 'Higher ground');
    await press(page, 'Whole map');
    await seesQuarters(page, 30, '.#..');
    await press(page, 'Close up');
    await director.frame('w', 1, { pos: [10, 0, 100] });
    await seesQuarters(page, 25, '.#.#');
    const asked = await page.evaluate(
      () =>
        performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('/mesh'))
          .length,
    );
    assert.equal(asked, 1);

    await director.call('/v1/worlds/w/map', { mesh: tiles(140, (x) => x < 10) });
    await seesQuarters(page, 25, '#.#.');
    await director.call('/v1/worlds/w/map', {});
    await page.locator('#map canvas').waitFor({ state: 'hidden' });
  });
});

test('the report draws the mesh of a play, and of its replay', async (t) => {
  const director = await startDirector(t, {
    spawners: { flashpoint: null },
    regions: null,
    map: { mesh: tiles(80, isNorthEast) },
  });
  for (let time = 0; time < 5; time++) await director.frame('w', time);
  await director.stop();
  const state = join(director.folder, 'state');
  await director.ctl(`replay w --state ${state} --telemetry replayed.jsonl`);
  for (const source of [`w --state ${state}`, 'replayed.jsonl'])
    await visit(await director.report(source), async (page) => {
      await seesQuarters(page, 40, '.#..');
    });
});
