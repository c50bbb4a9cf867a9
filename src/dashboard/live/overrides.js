// The buttons that steer a running game, and the overrides that are in force.

const DIFFICULTIES = [0.5, 0.75, 1, 1.5, 2];

/** @param {Override} override */
function overrideWords({ action, player, spawner, phase, name, track, value }) {
  const words = new Map([
    ['suspend', 'Spawning stopped'],
    ['suspend_attacks', 'Attacks held back'],
    ['resume', 'Spawning resumed'],
    ['set_phase', `Phase set to ${phase}`],
    ['set_notoriety', `Notoriety${track ? ` with ${track}` : ''} set to ${value}`],
    ['set_difficulty', `Difficulty set to ${value}×`],
    ['start_encounter', `Encounter ${name} started`],
  ]);
  return `${words.get(action) ?? action}${player ? ` for ${player}` : ''}${spawner ? ` (${spawner})` : ''}`;
}

/** @param {string} title @param {[string, Override][]} buttons */
function overrideRow(title, buttons) {
  const made = buttons.map(([face, override]) =>
    html('button', { 'data-override': JSON.stringify(override) }, face),
  );
  return (
    made.length > 0 &&
    html(
      'div',
      { role: 'group', 'aria-label': title },
      html('span', {}, title),
      html('div', {}, ...made),
    )
  );
}

/** One row for each track. @param {Setup} setup */
function notorietyRows({ tracks = [] }) {
  return tracks.map(({ name, levels }) => {
    const track = tracks.length > 1 ? name : undefined;
    return overrideRow(
      track ? `Wanted by ${track}` : 'Notoriety',
      Array.from({ length: levels + 1 }, (_, value) => [
        value ? `${value}` : 'none',
        { action: 'set_notoriety', track, value },
      ]),
    );
  });
}

/** @param {Recording} recording @param {string} player */
function showOverrides({ setup, scene }, player) {
  render(byId('override-buttons'), [
    overrideRow('Spawning', [
      ['Stop', { action: 'suspend' }],
      ['Resume', { action: 'resume' }],
      ['Hold attacks', { action: 'suspend_attacks' }],
    ]),
    overrideRow(
      'Go to phase',
      setup.phases.map(({ name }) => [name, { action: 'set_phase', phase: name }]),
    ),
    overrideRow(
      'Start',
      setup.encounters.map((name) => [name, { action: 'start_encounter', name }]),
    ),
    ...notorietyRows(setup),
    overrideRow(
      'Difficulty',
      DIFFICULTIES.map((value) => [`${value}×`, { action: 'set_difficulty', value }]),
    ),
  ]);
  const reach = fieldById('override-reach').value || 'all';
  renderChoices(
    'override-reach',
    [
      ['all', 'everyone'],
      ['player', `only ${player}`],
    ],
    reach,
  );
  const inForce = (scene?.overrides ?? []).map((override) =>
    html(
      'li',
      {},
      overrideWords(override),
      override.left_s ? `, for ${clock(override.left_s)} more` : ', with the next frame',
    ),
  );
  render(byId('in-force'), inForce);
}

/** @param {Link} link @param {Override} override @param {string} player */
async function sendOverride(link, override, player) {
  const body = fieldById('override-reach').value === 'player' ? { ...override, player } : override;
  let result = `Sent: ${overrideWords(body)}.`;
  try {
    await link.daemon.call(`v1/worlds/${link.world}/override`, body);
  } catch (error) {
    result = `Not done: ${error instanceof Refusal ? error.message : 'the director is not answering'}.`;
  }
  render(byId('override-result'), [result]);
}
