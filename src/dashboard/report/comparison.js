// Two plays side by side: their figures, what each kind of encounter did, and their curves.

/** @typedef {{name: string, read: (play: Play) => number | undefined, format: (value: number) => string, better?: number}} Measure `better` is the sign of a change for the better */

/** @type {Measure[]} */
const PLAY_MEASURES = [
  { name: 'Pacing score', read: (play) => play.score.score, format: percent, better: 1 },
  { name: 'Fidelity', read: (play) => play.score.fidelity, format: percent, better: 1 },
  { name: 'Deaths', read: (play) => play.score.deaths, format: figure, better: -1 },
  ...WINDOW_KINDS.slice(1).map((kind) => ({
    name: `Windows: ${WINDOW_GLYPHS[kind].label.toLowerCase()}`,
    read: (/** @type {Play} */ play) => play.score[kind],
    format: figure,
    better: -1,
  })),
  {
    name: 'Highest load',
    read: (play) => play.highest_load,
    format: percent,
  },
  { name: 'Encounters', read: (play) => play.encounters.length, format: figure },
  { name: 'Length', read: (play) => play.duration_s, format: clock },
];

/** @param {Measure} measure @param {Play[]} pair */
function measureRow({ name, read, format, better }, pair) {
  const values = pair.map(read);
  const shown = values.map((value) => (value === undefined ? '–' : format(value)));
  const [before, after] = values;
  let change = '';
  if (before !== undefined && after !== undefined && shown[0] !== shown[1]) {
    const verdict = better ? ((after - before) * better > 0 ? ', better' : ', worse') : '';
    change = `${after > before ? '↑ up' : '↓ down'}${verdict}`;
  }
  return html(
    'tr',
    {},
    html('th', { scope: 'row' }, name),
    ...shown.map((text) => html('td', { class: 'number' }, text)),
    html('td', {}, change),
  );
}

/** @param {Encounter[]} encounters of one kind, in one play */
function kindSummary(encounters) {
  if (!encounters.length) return 'none';
  const sum = (/** @type {(encounter: Encounter) => number} */ read) =>
    encounters.reduce((total, each) => total + read(each), 0);
  const deaths = sum((each) => each.deaths);
  return dotted(
    counted(encounters.length, 'time'),
    `threat ${figure(sum((each) => each.threat) / encounters.length)}`,
    `load ${percent(sum((each) => each.peak_load) / encounters.length)}`,
    deaths > 0 && counted(deaths, 'death'),
  );
}

/** @param {Play[]} pair */
function kindRows(pair) {
  const kinds = new Set(pair.flatMap((play) => play.encounters.map(encounterName)));
  return [...kinds].sort().map((kind) => {
    const summaries = pair.map((play) =>
      kindSummary(play.encounters.filter((each) => encounterName(each) === kind)),
    );
    return html(
      'tr',
      {},
      html('th', { scope: 'row' }, kind),
      ...summaries.map((text) => html('td', {}, text)),
    );
  });
}

/** @param {HTMLElement[]} headings @param {HTMLElement[]} rows */
function plainTable(headings, rows) {
  return html(
    'div',
    { class: 'scrolls' },
    html('table', {}, html('thead', {}, html('tr', {}, ...headings)), html('tbody', {}, ...rows)),
  );
}

class Comparison {
  sides = ['before', 'after'];
  timelines = this.sides.map(
    (side) => new Timeline(byId(`${side}-timeline`), 84, (span) => this.zoom(span)),
  );
  /** @type {Span | undefined} */
  span = undefined;
  player = '';

  /** @param {Play[]} plays two or more @param {string[]} names @param {number[]} pair */
  constructor(plays, names, pair) {
    this.plays = plays;
    this.sides.forEach((side, i) => {
      renderChoices(
        side,
        names.map((name, play) => [`${play}`, name]),
        `${pair[i]}`,
      );
      onInput(side, () => this.zoom());
    });
  }

  /** @param {Span} [span] */
  zoom(span) {
    this.span = span;
    this.show(this.player);
  }

  /** @param {string} player */
  show(player) {
    this.player = player;
    const pair = this.sides.map((side) => this.plays[Number(fieldById(side).value)]);
    const heading = (/** @type {string} */ text, numeric = false) =>
      html('th', { scope: 'col', class: numeric && 'number' }, text);
    render(byId('differences'), [
      plainTable(
        [heading('Whole play'), heading('Before', true), heading('After', true), heading('Change')],
        PLAY_MEASURES.map((measure) => measureRow(measure, pair)),
      ),
      plainTable(
        ['Encounters, on average', 'Before', 'After'].map((text) => heading(text)),
        kindRows(pair),
      ),
    ]);
    const whole = wholeOf(...pair);
    const span = this.span ?? whole;
    const views = pair.map((play) => playedBy(play, player));
    // One scale for both, or a smaller fight would look no smaller.
    const samples = views.flatMap((view) => samplesIn(view.samples, span));
    const leastTop = samples.reduce(
      (top, { threat, budget = 0 }) => Math.max(top, threat, budget),
      1,
    );
    views.forEach((view, i) => {
      byId(`${this.sides[i]}-player`).textContent = view.id;
      this.timelines[i].show({
        ...view,
        panels: [intensityPanel(), { ...threatPanel(view.setups.merged()), leastTop }],
        whole,
        span,
      });
    });
  }
}
