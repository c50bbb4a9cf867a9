// Makes docs/dashboard.png and docs/report.png, from simulated play against the real daemon.
import { fileURLToPath } from 'node:url';
import { launch, openPage } from './browser.js';
import { Director } from './director.js';

const browser = await launch();
const director = new Director();

/** @param {string} url @param {string} name @param {string} target a selector, of what to wait for and click */
async function shoot(url, name, target) {
  const { page, complaints } = await openPage(browser, url, {
    viewport: { width: 1366, height: 884 },
  });
  await page.locator(target).first().click();
  await page.mouse.move(0, 0);
  await page.screenshot({
    path: fileURLToPath(new URL(`../../docs/${name}.png`, import.meta.url)),
  });
  if (complaints.length) throw new Error(complaints.join('\n'));
}

try {
  await director.start();
  await director.ctl('play --world playtest --tour --skill novice --speed 0 --duration 272');
  await shoot(director.url, 'dashboard', '.chip.live');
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
