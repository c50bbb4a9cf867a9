// Keeps up with the daemon: its status now and then, and the chosen world's events as they come.

const POLL_MS = 1500;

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
  /** A world that the user chose is waited for; any other gives way when it closes. */
  chosen = false;
  /** @type {Recording | undefined} */
  recording = undefined;
  /** @type {AbortController | undefined} */
  stream = undefined;
  streamRefusal = '';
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
      this.state = 'connected';
    } catch (error) {
      if (token !== this.daemon.token) return; // the new token's own poll is under way
      const locked = error instanceof Refusal && (error.status === 401 || error.status === 403);
      this.state = locked ? 'locked' : 'lost';
      this.refusal = locked && token ? error.message : '';
    }
    const [first] = this.status.worlds;
    if (first && !this.chosen && !this.worldIsOpen) this.watch(first.id, false);
    this.follow();
    this.onChange();
    clearTimeout(this.timer);
    if (this.state === 'locked') this.stream?.abort();
    else this.timer = setTimeout(() => this.poll(), POLL_MS);
  }

  async follow() {
    if (this.stream || this.state !== 'connected' || !this.worldIsOpen) return;
    const stream = (this.stream = new AbortController());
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
