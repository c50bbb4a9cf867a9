// How an encounter is told: as a row of a table, and at length.

const OUTCOME_WORDS = new Map([
  ['open', 'Going on'],
  ['won', 'Won'],
  ['died', 'Died'],
  ['escaped', 'Got away'],
  ['avoided', 'Avoided'],
  ['failed', 'Never spawned'],
  ['unfinished', 'Unfinished'],
]);
/** An encounter this many times what suits the players is pointed out. */
const OVERSIZED = 1.5;
const DEATH_GLYPH = /** @type {Glyph} */ (MARK_GLYPHS.get('death'));

/** A pursuit's subject is its player, who is named elsewhere. @param {Encounter} encounter */
function encounterName({ spawner, subject, role, players, track }) {
  if (spawner === 'game') return "the game's own";
  if (subject && (role === 'encounter' || role === 'population')) return subject;
  const whose = track || (players.includes(subject) || !subject ? spawner : subject);
  return `${whose} ${role.replaceAll('_', ' ')}`;
}

/** @param {Encounter} encounter */
function outcomeOf({ outcome }) {
  return OUTCOME_WORDS.get(outcome) ?? outcome;
}

/** Reinforcements and held guards come by turns, so it is the most at once that must suit. @param {Encounter} encounter */
function pressingThreat({ threat, by_turns, peak_threat = 0, strength = 1 }) {
  return by_turns ? peak_threat : threat * strength;
}

/** A wave that kept to its target was the right size, whatever its threat. @param {Encounter} encounter @returns {string | false} such as "4.7×" */
function oversize(encounter) {
  const { fitting_threat, paced, peak_intensity, target_intensity = -Infinity } = encounter;
  if (paced && peak_intensity <= target_intensity + ON_TARGET) return false;
  const times = pressingThreat(encounter) / fitting_threat;
  return fitting_threat > 0 && times >= OVERSIZED && `${figure(times)}×`;
}

/** @param {Encounter} encounter @param {string} search @param {string} [playName] */
function encounterMatches(encounter, search, playName) {
  const { place, spawner, players, archetypes } = encounter;
  const text = dotted(
    encounterName(encounter),
    place,
    spawner,
    ...players,
    listed(archetypes),
    outcomeOf(encounter),
    playName,
  );
  return hasWords(text, search);
}

/** @param {Encounter} encounter @returns {string} such as "0.52 of 0.50" */
function peakWords({ peak_intensity, target_intensity }) {
  const wanted =
    target_intensity === undefined ? '' : `\u00a0of\u00a0${target_intensity.toFixed(2)}`;
  return peak_intensity.toFixed(2) + wanted;
}

/** @param {Encounter} encounter */
function sizeWords(encounter) {
  const { threat, fitting_threat, paced, scaled, by_turns, strength = 1 } = encounter;
  const [pressing, times] = [figure(pressingThreat(encounter)), oversize(encounter)];
  let part = '';
  if (by_turns) part = ` by turns, with at most ${pressing} at once`;
  else if (strength !== 1) part = `, which at strength ${strength} is ${pressing}`;
  let sizing = 'Its size is not fitted to the player.';
  if (paced) sizing = 'The director chose its size.';
  else if (scaled) sizing = 'The director fitted it to the player, within its scales.';
  return `${figure(threat)}${part}, where ${figure(fitting_threat)} suited${times ? ` (${times} as much)` : ''}. ${sizing}`;
}

/** @type {Column<Encounter>[]} */
const ENCOUNTER_COLUMNS = [
  { title: 'Encounter', value: encounterName },
  { title: 'Began', numeric: true, value: (e) => e.began, cell: (e) => clock(e.began) },
  { title: 'Spawner', value: (e) => e.spawner },
  { title: 'Where', value: (e) => e.place ?? '' },
  { title: 'Against', value: (e) => e.players.join(', ') },
  { title: 'Enemies', value: (e) => listed(e.archetypes) },
  {
    title: 'Threat',
    help: 'What was sent, and how many times too much if it was far too much',
    numeric: true,
    value: (e) => e.threat,
    cell: (e) =>
      html(
        'span',
        {},
        oversize(e) && html('span', { class: 'flag' }, oversize(e)),
        figure(e.threat),
      ),
  },
  {
    title: 'Suited',
    help: 'The threat that would take the players to the target, when unhurt',
    numeric: true,
    value: (e) => e.fitting_threat,
    cell: (e) => figure(e.fitting_threat),
  },
  {
    title: 'Peak',
    help: 'The intensity that it reached, and the target that the story gave it',
    numeric: true,
    value: (e) => e.peak_intensity,
    cell: peakWords,
  },
  {
    title: 'Load',
    help: 'The most of their defences that a player lost in a short time',
    numeric: true,
    value: (e) => e.peak_load,
    cell: (e) => percent(e.peak_load),
  },
  { title: 'Lasted', numeric: true, value: (e) => e.duration_s, cell: (e) => clock(e.duration_s) },
  {
    title: 'Outcome',
    value: outcomeOf,
    cell: (e) => (e.deaths ? glyphLabel(DEATH_GLYPH, outcomeOf(e)) : outcomeOf(e)),
  },
];

/** What it cost this player, and then what it cost their party. @param {Encounter} encounter @param {string} player */
function costFacts({ players, by_player, spent, peak_load, defenses }, player) {
  const own = by_player?.find((each) => each.player === player);
  const ofAll = dotted(
    listed(spent),
    defenses < 0.9 && `begun with ${percent(defenses)} of defences`,
    `load up to ${percent(peak_load)}`,
  );
  if (players.length < 2) return [['It cost', ofAll]];
  const ofOne =
    own && dotted(listed(own.spent) || 'nothing', `load up to ${percent(own.peak_load)}`);
  return [
    ['It cost', ofOne ? `${player}: ${ofOne}` : ''],
    ['All players', ofAll],
  ];
}

/** @param {Encounter} encounter @param {string} player */
function encounterFacts(encounter, player) {
  const { killed, npcs, deaths, reinforcements, peak_intensity, target_intensity } = encounter;
  const { allied_threat } = encounter;
  const keys = [encounter.key, encounter.scales_key ?? ''].filter(Boolean);
  const facts = [
    ['Why', sentence(encounter.why)],
    ['Sent', `${listed(encounter.archetypes)}, in the ${encounter.phase} phase`],
    ['Reinforced', reinforcements ? counted(reinforcements, 'time') : ''],
    ['Threat', sizeWords(encounter)],
    ['Allies', allied_threat ? `Up to ${figure(allied_threat)} threat on the players' side` : ''],
    [
      'Peak',
      target_intensity === undefined
        ? ''
        : `Intensity ${peak_intensity.toFixed(2)}, where the story asked for ${target_intensity.toFixed(2)}`,
    ],
    ...costFacts(encounter, player),
    [
      'Outcome',
      dotted(
        outcomeOf(encounter),
        deaths > 1 && counted(deaths, 'death'),
        `${killed} of ${npcs} killed in ${clock(encounter.duration_s)}`,
      ),
    ],
  ];
  return html(
    'dl',
    { class: 'facts' },
    ...facts
      .filter(([, text]) => text)
      .flatMap(([name, text]) => [html('dt', {}, name), html('dd', {}, text)]),
    ...(keys.length
      ? [html('dt', {}, 'Change'), html('dd', {}, ...keys.flatMap((key) => [configKey(key), ' ']))]
      : []),
  );
}
