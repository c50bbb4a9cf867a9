// The pacing score: of everything, and of each play.

const WINDOW_KINDS = /** @type {WindowKind[]} */ (Object.keys(WINDOW_GLYPHS));

/** @param {Tally} tally */
function scoreWords({ score }) {
  return score === undefined ? '–' : percent(score);
}

/** @param {Tally} tally */
function fidelityHeadline({ fidelity, fights }) {
  const misses = Object.entries(fights)
    .filter(([kind, count]) => kind !== 'on_target' && count)
    .map(([kind, count]) => `${count} ${kind}`);
  const meaning = [`${counted(fights.on_target, 'fight')} on target`, ...misses].join(', ');
  return (
    fidelity !== undefined &&
    html(
      'div',
      { class: 'headline', id: 'fidelity-of-all' },
      html('b', {}, percent(fidelity)),
      html('div', {}, html('h2', {}, 'Fidelity'), note(`${meaning}.`)),
    )
  );
}

/** A place is shown among the filters, where it can be lifted. @param {Record<string, string>} selection */
function showSelection(selection) {
  const flags = Object.entries(selection)
    .filter(([flag]) => flag !== 'place')
    .map(([flag, value]) => `--${flag} ${value}`);
  byId('selection').hidden = !flags.length;
  render(byId('selection'), [
    'This report was made with ',
    html('code', {}, flags.join(' ')),
    ', and leaves out the rest of the telemetry.',
  ]);
}

/** @param {string} utc */
function localDate(utc) {
  return new Date(utc).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** Such as "0.1.0, 0.2.0 from 12:30". @param {Play} play */
function releaseWords({ releases }) {
  return releases
    .map(({ release, from }, i) => (i ? `${release} from ${clock(from)}` : release))
    .join(', ');
}

/** The last minutes of a play make no window, so the score cannot tell of a death in them. @param {Play[]} plays */
function unscoredWords(plays) {
  const unscored = plays.flatMap(({ marks, players }) =>
    marks.filter(
      ({ kind, player, time }) =>
        kind === 'death' &&
        !players
          .find(({ id }) => id === player)
          ?.windows.some(({ from, to }) => isWithin(time, [from, to])),
    ),
  );
  return unscored.length
    ? ` It leaves out ${counted(unscored.length, 'death')} in stretches too short to score.`
    : '';
}

/** @param {PacingReport} report */
function showScore({ score, plays, generated }) {
  const releases = new Set(plays.flatMap((play) => play.releases.map(({ release }) => release)));
  const kinds = WINDOW_KINDS.map((kind) => {
    const glyph = WINDOW_GLYPHS[kind];
    return html('li', {}, html('b', {}, `${score[kind]}`), glyphLabel(glyph));
  });
  const meaning = score.windows
    ? `${score.well_paced} of ${counted(score.windows, 'three-minute window')} had a real fight and a rest, and no rout.${unscoredWords(plays)}`
    : 'A score needs three minutes of play.';
  render(byId('score'), [
    html(
      'div',
      { class: 'headline' },
      html('b', {}, scoreWords(score)),
      html('div', {}, html('h2', {}, 'Pacing score'), note(meaning)),
    ),
    fidelityHeadline(score),
    html(
      'ul',
      {},
      ...kinds,
      html(
        'li',
        {},
        html('b', {}, `${score.deaths}`),
        glyphLabel(DEATH_GLYPH, score.deaths === 1 ? 'Death' : 'Deaths'),
      ),
    ),
  ]);
  byId('about').textContent = dotted(
    counted(plays.length, 'play'),
    `${clock(plays.reduce((sum, play) => sum + play.duration_s, 0))} played`,
    supplyWords(...plays),
    releases.size ? `directed by ${[...releases].join(' and ')}` : '',
    `made ${localDate(generated)}`,
  );
}

/** @param {Play[]} plays @returns {string | false} such as "12 of 16 items picked up" */
function supplyWords(...plays) {
  const placed = plays.reduce((sum, { supplies }) => sum + supplies.placed, 0);
  const taken = plays.reduce((sum, { supplies }) => sum + supplies.picked_up, 0);
  return placed > 0 && `${taken} of ${counted(placed, 'item')} picked up`;
}

/** @type {Column<Play>} */
const SUPPLY_COLUMN = { title: 'Supplies', value: (play) => supplyWords(play) || '' };

/** @param {Play[]} plays @param {string[]} names @returns {Column<Play>[]} */
function playColumns(plays, names) {
  /** @type {Column<Play>[]} */
  const counts = WINDOW_KINDS.map((kind) => ({
    title: WINDOW_GLYPHS[kind].label,
    numeric: true,
    value: (play) => play.score[kind],
  }));
  return [
    { title: 'Play', value: (play) => names[plays.indexOf(play)] },
    { title: 'Began', value: (play) => play.began, cell: (play) => localDate(play.began) },
    { title: 'Config', value: (play) => play.setup.config },
    { title: 'Release', value: releaseWords },
    { title: 'Players', value: (play) => play.players.map(({ id }) => id).join(', ') },
    { title: 'Levels', numeric: true, value: (play) => play.levels },
    {
      title: 'Length',
      numeric: true,
      value: (play) => play.duration_s,
      cell: (play) => clock(play.duration_s),
    },
    {
      title: 'Score',
      numeric: true,
      value: (play) => play.score.score ?? -1,
      cell: (play) => html('b', {}, scoreWords(play.score)),
    },
    {
      title: 'Fidelity',
      numeric: true,
      value: ({ score }) => score.fidelity ?? -1,
      cell: ({ score }) => (score.fidelity === undefined ? '–' : percent(score.fidelity)),
    },
    ...counts,
    ...(plays.some(({ supplies }) => supplies.placed) ? [SUPPLY_COLUMN] : []),
    { title: 'Deaths', numeric: true, value: (play) => play.score.deaths },
  ];
}

/** @param {(fight: Fight) => number} read @returns {Pick<Column<PartyFight>, 'numeric' | 'value' | 'cell'>} */
function heightColumn(read) {
  return { numeric: true, value: read, cell: (fight) => read(fight).toFixed(2) };
}

/** @type {Column<PartyFight>[]} */
const FIGHT_COLUMNS = [
  { title: 'Fight at', value: (f) => f.began, cell: (f) => clock(f.began) },
  { title: 'Players', value: (f) => f.players.join(', ') },
  { title: 'Lasted', numeric: true, value: (f) => f.duration_s, cell: (f) => clock(f.duration_s) },
  { title: 'Wanted', ...heightColumn((f) => f.target_intensity) },
  { title: 'Got', ...heightColumn((f) => f.peak_intensity) },
  { title: 'Off by', ...heightColumn((f) => f.peak_intensity - f.target_intensity) },
  { title: 'Result', value: (f) => f.outcome, cell: (f) => glyphLabel(fightGlyph(f)) },
];
