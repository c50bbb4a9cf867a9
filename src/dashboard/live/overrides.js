// The buttons that steer a running game, and the overrides that are queued or in force.

/** Multiples of the difficulty that the game opened the world with. */
const DIFFICULTIES = [0.5, 0.75, 1, 1.5, 2];
const EVERYONE = '';

/** @typedef {[string, Override, boolean?]} OverrideButton its face, what it sends, and whether that is so now */

/** @param {string} title @param {OverrideButton[]} buttons @param {string} [remark] */
function overrideRow(title, buttons, remark) {
  const made = buttons.map(([face, override, isOn]) =>
    html(
      'button',
      { 'data-override': JSON.stringify(override), 'aria-pressed': isOn && 'true' },
      face,
    ),
  );
  return (
    made.length > 0 &&
    html(
      'div',
      { role: 'group', 'aria-label': title },
      html('span', {}, title),
      html('div', {}, ...made, remark && html('span', {}, remark)),
    )
  );
}

/** One row for each track. @param {Setup} setup @param {Scene['players']} reached */
function notorietyRows({ tracks = [] }, reached) {
  return tracks.map(({ name, levels }) => {
    const track = tracks.length > 1 ? name : undefined;
    const held = reached.map((player) => player.tracks.find((each) => each.name === name)?.level);
    return overrideRow(
      track ? `Wanted by ${track}` : 'Notoriety',
      Array.from({ length: levels + 1 }, (_, value) => [
        value ? `${value}` : 'none',
        { action: 'set_notoriety', track, value },
        held.includes(value),
      ]),
    );
  });
}

/** Those that set the difficulty of a player's budget, and not that of one spawner. @param {Scene} scene */
function difficultyOverrides({ overrides }) {
  return overrides.filter(({ action, spawner }) => action === 'set_difficulty' && !spawner);
}

/** @param {Scene} scene @param {string} reach */
function difficultyRow(scene, reach) {
  const own = scene.difficulty;
  const inForce = difficultyOverrides(scene).filter(({ player }) => !player || player === reach);
  return overrideRow(
    'Difficulty',
    DIFFICULTIES.map((times) => {
      const value = Math.round(times * own * 1e6) / 1e6;
      return [
        `${times}×`,
        { action: 'set_difficulty', value },
        value === (inForce.at(-1)?.value ?? own),
      ];
    }),
    own === 1 ? '' : `1× is the game's own ${own}`,
  );
}

/** @param {Override} override @param {string} state */
function overrideItem(override, state) {
  const words = overrideWords(override);
  const cancel = {
    'data-cancel': JSON.stringify({ ...override, left_s: undefined, story: undefined }),
    'aria-label': `Cancel: ${words}`,
  };
  return html(
    'li',
    { 'data-key': words },
    html('span', {}, `${words}, ${state}`),
    html('button', cancel, 'Cancel'),
  );
}

/** One that acts once stays listed for a frame after it has. @param {Scene} scene */
function overrideItems({ overrides, waiting }) {
  const more = (/** @type {Override} */ { left_s = 0 }) => `for ${clock(left_s)} more`;
  return [
    ...overrides
      .filter(({ begun, left_s, action }) => !begun || (left_s && action !== 'start_encounter'))
      .map((each) => overrideItem(each, each.begun ? more(each) : 'queued for the next frame')),
    ...waiting.map((each) => overrideItem(each, `held up, and tried ${more(each)}`)),
  ];
}

class OverrideDesk {
  /** A player's id. Only the user changes it. */
  reach = EVERYONE;
  /** What the result line tells of. @type {SentOverride | string} */
  last = '';

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
    onInput('override-reach', (reach) => {
      this.reach = reach;
      this.draw();
    });
    onClick(document.body, 'data-override', (json) => this.send(JSON.parse(json)));
    onClick(document.body, 'data-cancel', (json) => this.cancel(JSON.parse(json)));
  }

  /** @param {() => Promise<SentOverride | string>} act */
  async attempt(act) {
    const { recording } = this.link;
    const last = await act().catch((error) => `Not done: ${failureWords(error)}.`);
    if (recording === this.link.recording) this.last = last;
    this.draw();
  }

  /** @param {Override} override */
  cancel(override) {
    return this.attempt(async () => {
      await this.link.cancel(override);
      return `Cancelled: ${overrideWords(override)}.`;
    });
  }

  /** @param {Override} chosen */
  async send(chosen) {
    const { link, reach } = this;
    const { recording, world } = link;
    if (!recording) return;
    const override = { ...chosen, player: reach || undefined };
    const sent = new SentOverride(override, recording);
    await this.attempt(async () => {
      if (chosen.action === 'set_difficulty' && (await this.restoresDifficulty(chosen)))
        return `The difficulty is the game's own${reach && ` for ${reach}`}: ${chosen.value}.`;
      await link.override(override);
      sent.arrived(await link.daemon.call(`v1/worlds/${world}`));
      return sent;
    });
  }

  /** The game's own value needs no override, unless one for everyone is in the way. @param {Override} chosen */
  async restoresDifficulty({ value }) {
    const { link, reach } = this;
    /** @type {Scene} */
    const world = await link.daemon.call(`v1/worlds/${link.world}`);
    const others = difficultyOverrides(world);
    if (value !== world.difficulty || (reach && others.some(({ player }) => !player))) return false;
    for (const other of others.filter(({ player }) => !reach || player === reach))
      await link.cancel(other);
    return true;
  }

  /** For another world, or another play. */
  reset() {
    this.last = '';
    this.reach = EVERYONE;
  }

  draw() {
    const { recording } = this.link;
    const scene = recording?.scene;
    if (!recording || !scene) return;
    const { reach, last } = this;
    const ids = new Set([...scene.players.map(({ id }) => id), ...(reach ? [reach] : [])]);
    /** @type {[string, string][]} */
    const players = [...ids].map((id) => [id, `only ${id}`]);
    renderChoices('override-reach', [[EVERYONE, 'everyone'], ...players], reach);
    this.drawButtons(recording.setup, scene);
    render(byId('in-force'), overrideItems(scene));
    render(
      byId('override-result'),
      typeof last === 'string' ? [last] : last.words(recording, scene),
    );
  }

  /** @param {Setup} setup @param {Scene} scene */
  drawButtons(setup, scene) {
    const player = this.reach || undefined;
    const reached = scene.players.filter(({ id }) => !player || id === player);
    /** @param {string} face @param {string} action @returns {OverrideButton} */
    const hold = (face, action) => [
      face,
      { action },
      Boolean(findOverride(scene.overrides, { action, player })),
    ];
    render(byId('override-buttons'), [
      overrideRow('Spawning', [
        hold('Stop', 'suspend'),
        ['Resume', { action: 'resume' }],
        hold('Hold attacks', 'suspend_attacks'),
      ]),
      overrideRow(
        'Go to phase',
        setup.phases.map(({ name }) => [
          name,
          { action: 'set_phase', phase: name },
          reached.some(({ phase }) => phase === name),
        ]),
      ),
      overrideRow(
        'Start',
        setup.encounters.map((name) => [name, { action: 'start_encounter', name }]),
      ),
      ...notorietyRows(setup, reached),
      difficultyRow(scene, this.reach),
    ]);
  }
}
