// Talks to the daemon that served the page, with a token if it needs one.

const DAEMON_URL = new URL('.', location.href).href.slice(0, -1);
const REQUEST_TIMEOUT_MS = 8000;
/** For what takes its turn beside the daemon's loop. Giving up early would only add to the queue. */
const TASK_TIMEOUT_MS = 60000;
/** The daemon sends a comment every 15 s, so a longer silence is a broken connection. */
const SILENCE_MS = 40000;

/** The daemon answered, and said no. */
class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error of a call */
function failureWords(error) {
  return error instanceof Refusal ? error.message : 'the director is not answering';
}

/** A browser may forbid storage, and then the token lasts only until the page is left. @param {string} [token] to keep */
function keptToken(token) {
  try {
    if (token !== undefined) sessionStorage.setItem('token', token);
    return sessionStorage.getItem('token') ?? '';
  } catch {
    return token ?? '';
  }
}

class Daemon {
  token = keptToken();
  mayReadStatus = true;

  /** @param {string} token */
  useToken(token) {
    this.token = keptToken(token);
    this.mayReadStatus = true;
  }

  /** @param {string} path @param {RequestInit} options */
  async open(path, options) {
    const headers = this.token ? { Authorization: `Bearer ${this.token}` } : undefined;
    const response = await fetch(path, { ...options, headers, cache: 'no-store' });
    if (response.ok) return response;
    const reply = await response.json().catch(() => undefined);
    throw new Refusal(response.status, reply?.error?.message ?? `HTTP status ${response.status}`);
  }

  /** @param {string} path @param {object} [body] to post */
  async call(path, body, timeout_ms = REQUEST_TIMEOUT_MS) {
    const signal = AbortSignal.timeout(timeout_ms);
    const post = body && { method: 'POST', body: JSON.stringify(body) };
    return (await this.open(path, { signal, ...post })).json();
  }

  /** Fails if the world has another mesh by now. @param {string} world @param {string} digest */
  async mesh(world, digest) {
    const response = await this.open(`v1/worlds/${world}/mesh`, {});
    const encoded = await response.arrayBuffer();
    if (!response.headers.get('ETag')?.includes(digest)) throw new Error('the mesh has changed');
    return encoded;
  }

  /** @returns {Promise<Status>} */
  async status() {
    try {
      if (this.mayReadStatus) return await this.call('v1/status');
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 403)) throw error;
      this.mayReadStatus = false;
    }
    return this.call('v1/worlds');
  }

  /**
   * Reads a world's server-sent events until they end. EventSource cannot send a token.
   * @param {string} world @param {AbortController} control @param {(type: string, data: any) => void} take
   */
  async follow(world, control, take) {
    let watchdog = setTimeout(() => control.abort(), SILENCE_MS);
    try {
      const response = await this.open(`v1/worlds/${world}/telemetry`, { signal: control.signal });
      const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
      let unfinished = '';
      for (let chunk; (chunk = await reader?.read())?.value && !control.signal.aborted;) {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => control.abort(), SILENCE_MS);
        const events = (unfinished + chunk.value).split('\n\n');
        unfinished = events.pop() ?? '';
        for (const event of events) readEvent(event, take);
      }
    } finally {
      clearTimeout(watchdog);
      control.abort();
    }
  }
}

/** @param {string} event @param {(type: string, data: any) => void} take */
function readEvent(event, take) {
  const lines = event.split('\n');
  const field = (/** @type {string} */ name) =>
    lines
      .filter((line) => line.startsWith(name))
      .map((line) => line.slice(name.length))
      .join('\n')
      .trim();
  if (field('data:')) take(field('event:'), JSON.parse(field('data:')));
}
