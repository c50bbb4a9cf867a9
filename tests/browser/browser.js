// A headless browser, and pages whose complaints are kept.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';

export const IS_FIREFOX = process.env.DIRECTOR_BROWSER === 'firefox';

/** @param {string} name @param {string} variable that may give its path */
function findProgram(name, variable) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path =
    process.env[variable] ?? folders.map((folder) => join(folder, name)).find(existsSync);
  if (!path) throw new Error(`${name} is not on the PATH; install it, or set ${variable}`);
  return path;
}

/** Chromium, or with DIRECTOR_BROWSER=firefox, the system's Firefox through WebDriver BiDi. @param {boolean} [isDark] the system's theme */
export function launch(isDark = false) {
  if (IS_FIREFOX)
    return firefox.launch({
      channel: 'moz-firefox',
      executablePath: findProgram('firefox-esr', 'FIREFOX'),
      firefoxUserPrefs: { 'layout.css.prefers-color-scheme.content-override': isDark ? 0 : 1 },
    });
  const executablePath = findProgram('chromium', 'CHROMIUM');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/**
 * `complaints` gathers console errors and warnings, exceptions, dialogs, and requests to elsewhere.
 * @param {import('playwright-core').Browser} browser @param {string} url
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
export async function openPage(browser, url, options) {
  const page = await browser.newPage({
    viewport: { width: 1366, height: 768 },
    locale: 'en-GB',
    ...options,
  });
  page.setDefaultTimeout(90000); // a busy machine is no failure
  /** @type {string[]} */
  const complaints = [];
  page.on('console', (message) => {
    if (['error', 'warning'].includes(message.type())) complaints.push(message.text());
  });
  page.on('pageerror', (error) => complaints.push(`exception: ${error.stack}`));
  page.on('dialog', (dialog) => {
    complaints.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  page.on('request', (request) => {
    if (!request.url().startsWith(url.split('#')[0])) complaints.push(`request: ${request.url()}`);
  });
  await page.goto(url);
  return { page, complaints };
}
