// Keeps up with the daemon: its status now and then, and the chosen world's events as they come.

const POLL_MS = 1500;
const RUNNING_WITHIN_S = 3;

/** @param {WorldSummary} [world] */
function isRunning(world) {
  return (world?.since_frame_s ?? Infinity) < RUNNING_WITHIN_S;
}

/** In release 0.1.0, each epoch was a play. @param {Setup} [setup] */
function playOf(setup) {
  return setup?.play ?? setup?.epoch;
}

class Link {
  daemon = new Daemon();
  /** @type {'connecting' | 'connected' | 'lost' | 'locked'} */
  state = 'connecting';
  /** Why the token would not do. */
  refusal = '';
  /** @type {Status} */
  status = { worlds: [] };
  world = '';
  /** A world that the user chose is waited for; any other gives way to one that is running. */
  chosen = false;
  /** The user is looking at the past, which must not be taken away. */
  held = false;
  /** @type {StoryInForce | undefined} */
  story = undefined;
  /** @type {Recording | undefined} */
  recording = undefined;
  /** @type {AbortController | undefined} */
  stream = undefined;
  streamRefusal = '';
  history = new OlderHistory();
  /** The history has all come. */
  live = false;
  /** When the game's time last moved, by performance.now(). */
  movedAt_ms = 0;
  timer = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  get worldIsOpen() {
    return this.status.worlds.some(({ id }) => id === this.world);
  }

  /** @param {string} world @param {boolean} chosen by the user */
  watch(world, chosen) {
    this.stream?.abort();
    this.stream = this.recording = undefined;
    this.live = false;
    this.world = world;
    this.chosen = chosen;
    this.streamRefusal = '';
    this.follow();
    this.onChange();
  }

  async poll() {
    const { token } = this.daemon;
    try {
      this.status = await this.daemon.status();
      this.story = await this.daemon.call('v1/story');
      this.state = 'connected';
    } catch (error) {
      if (token !== this.daemon.token) return; // the new token's own poll is under way
      const locked = error instanceof Refusal && (error.status === 401 || error.status === 403);
      this.state = locked ? 'locked' : 'lost';
      this.refusal = locked && token ? error.message : '';
    }
    this.followRunningWorld();
    this.follow();
    this.onChange();
    clearTimeout(this.timer);
    if (this.state === 'locked') this.stream?.abort();
    else this.timer = setTimeout(() => this.poll(), POLL_MS);
  }

  followRunningWorld() {
    const { worlds } = this.status;
    const age_s = (/** @type {WorldSummary} */ world) => world.since_frame_s ?? Number.MAX_VALUE;
    const [latest] = [...worlds].sort((a, b) => age_s(a) - age_s(b));
    const shown = worlds.find(({ id }) => id === this.world);
    if (!latest || latest === shown || this.chosen || this.held || isRunning(shown)) return;
    if (!shown || isRunning(latest)) this.watch(latest.id, false);
  }

  /** Nothing that the token before could see stays on show. @param {string} token */
  useToken(token) {
    this.daemon.useToken(token);
    this.status = { worlds: [] };
    this.watch(this.chosen ? this.world : '', this.chosen);
    return this.poll();
  }

  /** @param {Override} override */
  override(override) {
    return this.daemon.call(`v1/worlds/${this.world}/override`, override);
  }

  /** @param {Override} override */
  cancel(override) {
    return this.override({ action: 'cancel', ...overrideIdentity(override) });
  }

  async follow() {
    if (this.stream || this.state !== 'connected' || !this.worldIsOpen) return;
    const stream = (this.stream = new AbortController());
    this.history = new OlderHistory();
    // However it ends, the next poll finds out why, and opens it again.
    const failure = await this.daemon
      .follow(this.world, stream, (type, data) => this.take(type, data))
      .catch((error) => error);
    if (this.stream !== stream) return;
    this.streamRefusal =
      failure instanceof Refusal && failure.status !== 404 ? failure.message : '';
    this.stream = undefined;
    this.live = false;
    this.onChange();
  }

  /** @param {string} type @param {any} data */
  take(type, data) {
    if (type === 'setup' && playOf(data) !== playOf(this.recording?.setup))
      this.recording = new Recording(data);
    if (type === 'scene' && data.time !== this.recording?.scene?.time)
      this.movedAt_ms = performance.now();
    this.streamRefusal = '';
    this.live ||= type === 'live';
    this.recording?.take(type, data);
    if (this.live) this.onChange();
  }
}
