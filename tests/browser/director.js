// The real daemon and CLI, in a folder of their own.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const build = resolve(
  process.env.DIRECTOR_BUILD_DIR ?? fileURLToPath(new URL('../../.build/default', import.meta.url)),
);

export const ADMIN_TOKEN = 'an-admin-token-for-tests';

/** @param {import('node:child_process').ChildProcess} child */
async function end(child) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill();
  await once(child, 'exit');
}

/** The city, with docks that are far too much for a novice. @param {number[] | null} scales */
export function crowdedDocks(scales = null) {
  const docks = { radius_m: 6, garrison: { thug: 20, brute: 2 }, scales };
  return { spawners: { flashpoint: { sites: { docks } } } };
}

export class Director {
  folder = mkdtempSync(join(tmpdir(), 'director-pages-'));
  url = 'http://127.0.0.1:0';
  flags = ['-c', 'game.json', '-s', 'state'];
  /** @type {import('node:child_process').ChildProcess[]} the daemon, and then the games */
  children = [];

  /** @param {object} config what differs from the city @param {string} [tokens] lines of a token file, besides the admin's */
  constructor(config = {}, tokens) {
    this.configure(config);
    if (tokens === undefined) return;
    writeFileSync(join(this.folder, 'tokens'), `admin ${ADMIN_TOKEN}\n${tokens}\n`, {
      mode: 0o600,
    });
    this.flags.push('-t', 'tokens');
  }

  /** @param {object} config */
  configure(config) {
    this.configText = JSON.stringify({ extends: 'city', ...config }, null, 2);
  }

  get configText() {
    return readFileSync(join(this.folder, 'game.json'), 'utf8');
  }

  set configText(text) {
    writeFileSync(join(this.folder, 'game.json'), text);
  }

  /** On a free port, and on the same one after a stop. */
  async start() {
    const daemon = spawn(join(build, 'directord'), [...this.flags, '-l', new URL(this.url).host], {
      cwd: this.folder,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    this.children.push(daemon);
    let log = '';
    this.url = await new Promise((listening, fail) => {
      daemon.stderr.on('data', (text) => {
        const url = /listening on (\S+)\s/.exec((log += text))?.[1];
        if (url) listening(url);
      });
      daemon.on('error', fail).on('exit', () => fail(new Error(`directord ended:\n${log}`)));
    });
  }

  async stop() {
    for (const child of this.children.splice(0).reverse()) await end(child);
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  /** Runs directorctl to its end. @param {string} command its words, with spaces between */
  async ctl(command) {
    const words = ['--url', this.url, ...command.split(' ')];
    const { stdout } = await promisify(execFile)(join(build, 'directorctl'), words, {
      cwd: this.folder,
      maxBuffer: 1 << 28,
    });
    return stdout;
  }

  /** @param {string} sources worlds, files or folders @returns {Promise<string>} the report's URL */
  async report(sources) {
    await this.telemetryIsWritten();
    await this.ctl(`report ${sources} --out report.html`);
    return pathToFileURL(join(this.folder, 'report.html')).href;
  }

  /** The daemon writes beside its loop, in order, and reads a history only after that. */
  async telemetryIsWritten() {
    const [world] = this.children.length ? (await this.call('/v1/status')).worlds : [];
    if (world) await this.call(`/v1/worlds/${world.id}/history`);
  }

  /** A novice goes to a fixed garrison in the world "before", and to one that scales in "after". */
  async playBeforeAndAfter() {
    const flags = '--tour --skill novice --speed 0 --duration 900';
    this.configure(crowdedDocks());
    await this.ctl('reload');
    await this.ctl(`play --world before ${flags}`);
    this.configure(crowdedDocks([0.1, 1]));
    await this.ctl('reload');
    await this.ctl(`play --world after ${flags}`);
  }

  /** Starts a simulated game, which plays until the stop. @param {string} flags */
  keepPlaying(flags) {
    this.children.push(
      spawn(join(build, 'directorctl'), ['--url', this.url, 'play', ...flags.split(' ')], {
        stdio: 'ignore',
      }),
    );
  }

  /** Runs a command that a page has shown, until the stop. @param {string} command */
  keepRunning(command) {
    assert.ok(command.includes(`--url ${this.url} `), command);
    const env = { PATH: `${build}${delimiter}${process.env.PATH}` };
    this.children.push(spawn('sh', ['-c', `exec env ${command}`], { env, stdio: 'ignore' }));
  }

  /** @param {string} path @param {object} [body] to post @returns {Promise<any>} */
  async call(path, body) {
    const headers = { Authorization: `Bearer ${ADMIN_TOKEN}`, Connection: 'close' };
    const response = await fetch(this.url + path, {
      headers,
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    const text = await response.text();
    assert.ok(response.ok, text);
    return JSON.parse(text);
  }

  /** One frame, with one player. @param {string} world @param {number} time @param {object} [player] @param {object} [more] of the frame */
  frame(world, time, player, more) {
    const players = [{ id: 'p1', pos: [0, 0, 0], health: 100, ...player }];
    return this.call(`/v1/worlds/${world}/frames`, { time, players, ...more });
  }
}
