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
function encounterName({ spawner, subject, role, players }) {
  if (spawner === 'game') return "the game's own";
  if (subject && (role === 'encounter' || role === 'population')) return subject;
  return `${players.includes(subject) || !subject ? spawner : subject} ${role.replaceAll('_', ' ')}`;
}

/** @param {Encounter} encounter */
function outcomeOf({ outcome }) {
  return OUTCOME_WORDS.get(outcome) ?? outcome;
}

/** @param {Encounter} encounter @returns {string | false} such as "4.7×" */
function oversize({ threat, fitting_threat }) {
  const times = threat / fitting_threat;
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

/** @type {Column<Encounter>[]} */
const ENCOUNTER_COLUMNS = [
  { title: 'Encounter', value: encounterName },
  { title: 'Began', numeric: true, value: (e) => e.began, cell: (e) => clock(e.began) },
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
    help: 'The threat that suited the players, when unhurt',
    numeric: true,
    value: (e) => e.fitting_threat,
    cell: (e) => figure(e.fitting_threat),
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

/** @param {Encounter} encounter */
function encounterFacts(encounter) {
  const { threat, fitting_threat, paced, defenses, killed, npcs, deaths } = encounter;
  const times = oversize(encounter);
  const facts = [
    ['Why', sentence(encounter.why)],
    ['Sent', `${listed(encounter.archetypes)}, in the ${encounter.phase} phase`],
    [
      'Threat',
      `${figure(threat)}, where ${figure(fitting_threat)} suited${times ? ` (${times} as much)` : ''}. ${paced ? 'The director chose its size.' : 'Its size is not fitted to the player.'}`,
    ],
    [
      'It cost',
      dotted(
        listed(encounter.spent),
        defenses < 0.9 && `begun with ${percent(defenses)} of defences`,
        `load up to ${percent(encounter.peak_load)}`,
      ),
    ],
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
    ...(encounter.key ? [html('dt', {}, 'Change'), html('dd', {}, configKey(encounter.key))] : []),
  );
}
