// What the page says when it has no world to show: which token it needs, and how to start a game.

/** A command of directorctl that reaches this daemon. Its token is copied, but not legible. @param {Daemon} daemon @param {string} words */
function ctlCommand({ token, mayReadStatus }, words) {
  const quoted = html('span', { class: 'secret' }, `'${token.replaceAll("'", "'\\''")}'`);
  const lead = token ? ['DIRECTOR_TOKEN=', mayReadStatus ? quoted : 'AN_ADMINS_TOKEN', ' '] : [];
  return html('code', { class: 'key' }, ...lead, `directorctl --url ${DAEMON_URL} ${words}`);
}

/** @param {Link} link @param {boolean} changesToken */
function showAccess({ state, world, worldIsOpen, recording, refusal, daemon }, changesToken) {
  const isAdmin = daemon.mayReadStatus;
  const hasNothing = state === 'connected' && !worldIsOpen && !recording;
  byId('change-token').hidden = !daemon.token || state === 'locked';
  byId('locked').hidden = state !== 'locked' && !changesToken && (isAdmin || !hasNothing);
  byId('token-request').textContent =
    state === 'locked' ? 'This director needs a token' : 'Use another token';
  byId('token-refusal').textContent = state === 'locked' ? sentence(refusal) : '';
  byId('no-world').hidden = !hasNothing;
  const absence = world ? `The world “${world}” is not open` : 'No game is running yet';
  const unseen = world
    ? `${absence}, or this token is not for it`
    : 'This token sees no running game';
  byId('awaited').textContent = isAdmin ? absence : unseen;
  render(
    byId('try-it'),
    isAdmin
      ? [
          html(
            'p',
            {},
            'To try it without a game, run this in a terminal, and a simulated player will play:',
          ),
          html(
            'pre',
            {},
            ctlCommand(
              daemon,
              `play --tour${/^\w[\w.-]*$/.test(world) ? ` --world ${world}` : ''}`,
            ),
          ),
        ]
      : [
          html(
            'p',
            {},
            "A game's token shows only that game's worlds. To see the others, or to let a simulated player play, use an admin's token below.",
          ),
        ],
  );
}
