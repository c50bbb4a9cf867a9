// Makes the pictures of the pages in docs/, from simulated play against the real daemon.
import { fileURLToPath } from 'node:url';
import { launch, openPage } from './browser.js';
import { Director } from './director.js';

const browser = await launch();
const director = new Director();
director.flags.push('-w');

/** @param {string} name */
const pathOf = (name) => fileURLToPath(new URL(`../../docs/${name}.png`, import.meta.url));

/** @param {string} url @param {string} name @param {string} target a selector, of what to wait for and click */
async function shoot(url, name, target) {
  const { page, complaints } = await openPage(browser, url, {
    viewport: { width: 1366, height: 884 },
  });
  await page.locator(target).first().click();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: pathOf(name) });
  if (complaints.length) throw new Error(complaints.join('\n'));
}

/** The city's story, with a longer calm before its climax. */
async function shootEditor() {
  const { page } = await openPage(browser, director.url);
  await page.locator('#timeline .readout b').waitFor();
  for (const name of ['Peak 9', 'Peak 10'])
    for (const key of ['Shift+ArrowDown', 'Shift+ArrowDown'])
      await page.getByRole('slider', { name, exact: true }).press(key);
  await page.locator('#story[aria-busy=false] [data-skill]').first().waitFor();
  await page.locator('#story').screenshot({ path: pathOf('story') });
}

try {
  await director.start();
  await director.ctl('play --world playtest --tour --skill novice --speed 0 --duration 272');
  await shoot(director.url, 'dashboard', '#timeline .readout b');
  await shootEditor();
  await director.playBeforeAndAfter();
  await shoot(
    await director.report('before after'),
    'report',
    '#moments button:has-text("at docks")',
  );
} finally {
  await browser.close();
  await director.remove();
}
