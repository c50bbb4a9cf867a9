// Says how the connection is, and what is wrong with the config, the daemon or the game's frames.

const PAUSED_AFTER_MS = 3000;

/** @param {Link} link @returns {[string, string]} a class, and words */
function connectionWords(link) {
  if (link.state === 'locked') return ['down', 'Needs a token'];
  if (link.state === 'lost') return ['down', 'Reconnecting'];
  if (link.state === 'connecting' || (link.worldIsOpen && !link.live))
    return ['idle', 'Connecting'];
  if (!link.worldIsOpen) return ['idle', link.recording ? 'World closed' : 'Waiting for a game'];
  const time = clock(link.recording?.scene?.time ?? 0);
  const paused = performance.now() - link.movedAt_ms > PAUSED_AFTER_MS;
  return paused ? ['idle', `Game paused at ${time}`] : ['live', `Live ${time}`];
}

/** @param {ConfigProblem} problem */
function problemItem({ file, line, key, message }) {
  return html('li', {}, `${file}${line ? `, line ${line}` : ''}: `, configKey(key), ` ${message}`);
}

/** @param {string} title @param {HTMLElement[]} items */
function alarm(title, items) {
  return html(
    'div',
    { class: 'notice bad', role: 'alert', 'data-key': title },
    html('b', {}, title),
    html('ul', {}, ...items),
  );
}

/** @param {string} subject @param {HTMLElement[]} items */
function warningList(subject, items) {
  const summary = html('summary', {}, `${counted(items.length, 'warning')} about ${subject}`);
  return (
    items.length > 0 &&
    html('details', { class: 'notice', 'data-key': subject }, summary, html('ul', {}, ...items))
  );
}

/** @param {Link} link */
function showNotices(link) {
  const { config, problems = [] } = link.status;
  const plain = (/** @type {string} */ text) => html('li', {}, sentence(text));
  if (config?.errors.length) render(byId('reloaded'), []);
  const [kind, words] = connectionWords(link);
  render(byId('connection'), [html('span', { class: `chip ${kind}` }, words)]);
  render(byId('notices'), [
    link.state === 'lost' &&
      alarm('The director is not answering.', [
        plain('this page goes on by itself when directord is running again'),
      ]),
    !!link.streamRefusal &&
      alarm('The director will not send this world now:', [plain(link.streamRefusal)]),
    !!config?.errors.length &&
      alarm(
        'The config was not reloaded, so the one from before is still in force. Mend this, and reload:',
        config.errors.map(problemItem),
      ),
    problems.length > 0 && alarm('The director has a problem:', problems.map(plain)),
  ]);
  render(byId('warnings'), [
    warningList('the config', config?.warnings.map(problemItem) ?? []),
    warningList(
      'what the game sends',
      link.recording?.scene?.warnings.map(({ message }) => plain(message)) ?? [],
    ),
  ]);
}

/** @param {Link} link */
async function reloadConfig(link) {
  const say = (/** @type {Child[]} */ ...children) => render(byId('reloaded'), children);
  try {
    /** @type {{changed: {key: string}[]}} */
    const { changed } = await link.daemon.call('v1/reload', {});
    await link.poll(); // the errors of the status from before would take the news away again
    const keys = changed.flatMap(({ key }) => [' ', configKey(key)]);
    const summary = changed.length
      ? `Reloaded, with ${counted(changed.length, 'change')}:`
      : 'Reloaded. Nothing has changed.';
    say(
      html(
        'p',
        { class: 'notice good' },
        html('span', {}, summary, ...keys),
        html('button', { 'data-dismiss': true }, 'Close'),
      ),
    );
  } catch (error) {
    // The next status lists every error of a bad config.
    if (error instanceof Refusal && error.status !== 422)
      say(html('p', { class: 'notice bad' }, sentence(error.message)));
  }
}
