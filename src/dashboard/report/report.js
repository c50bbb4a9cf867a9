// The report: what the designer has chosen to look at, and drawing it.

/** @typedef {Encounter & {play: number}} PlayedEncounter */

class ReportPage {
  timeline = new Timeline(byId('timeline'), 118, (span) => this.zoom(span));
  play = 0;
  player = '';
  /** @type {Span | undefined} */
  span = undefined;
  /** @type {Picked | undefined} */
  picked = undefined;

  /** @param {PacingReport} report of one play or more */
  constructor({ plays, moments, meshes, pair }) {
    this.map = new GroundMap(byId('map'), async (digest) => fromBase64(meshes[digest]));
    this.plays = plays;
    this.moments = moments;
    this.names = playNames(plays);
    this.spots = findSpots(plays);
    this.encounters = plays.flatMap((each, play) =>
      each.encounters.map((encounter) => ({ ...encounter, play })),
    );
    this.encounterTable = this.makeEncounterTable();
    this.playTable = new Table(byId('play-table'), {
      columns: playColumns(plays, this.names),
      keyOf: (play) => `${plays.indexOf(play)}`,
      onPick: (play) => {
        this.choose(plays.indexOf(play), this.player);
        this.reveal();
      },
      empty: '',
    });
    this.comparison = plays.length > 1 ? new Comparison(plays, this.names, pair) : undefined;
  }

  makeEncounterTable() {
    /** @type {Column<PlayedEncounter>[]} */
    const columns = [...ENCOUNTER_COLUMNS];
    if (this.plays.length > 1)
      columns.splice(1, 0, { title: 'Play', value: ({ play }) => this.names[play] });
    columns.splice(-2, 0, { title: 'It cost', value: ({ spent }) => listed(spent) });
    return new Table(byId('encounters'), {
      columns,
      keyOf: ({ play, id }) => `${play} ${id}`,
      onPick: (encounter) => this.pickEncounter(encounter),
      empty: 'No encounter to show.',
      sortBy: 'Load',
    });
  }

  start() {
    for (const element of document.querySelectorAll('[data-of-many]'))
      element.toggleAttribute('hidden', this.plays.length < 2);
    onInput('play', (play) => this.choose(Number(play), this.player));
    onInput('player', (player) => this.choose(this.play, player));
    onInput('search', () => this.drawLists());
    onInput('map-reach', () => this.draw());
    onClick(document.body, 'data-whole', () => this.zoom());
    onClick(document.body, 'data-moment', (i) => {
      this.pick(pickOfMoment(this.moments[Number(i)]));
      if (!isOnScreen(byId('explanation'))) this.reveal();
    });
    onClick(document.body, 'data-spot', (i) => this.pickSpot(this.spots[Number(i)].picked));
    if (this.moments.length) this.pick(pickOfMoment(this.moments[0]));
    else this.draw();
    this.map.use('all');
  }

  /** @param {number} play @param {string} player */
  choose(play, player) {
    if (play !== this.play) this.span = undefined;
    this.play = play;
    this.player = player;
    this.picked = undefined;
    this.draw();
  }

  /** @param {Span} [span] */
  zoom(span) {
    this.span = span;
    this.draw();
  }

  /** @param {Picked} picked */
  pick(picked) {
    this.picked = picked;
    this.play = picked.play;
    this.player = picked.player;
    this.map.use('near');
    this.zoom(confined(withContext(picked.span), wholeOf(this.plays[picked.play])));
  }

  /** A spot that is one of the worst moments has its causes. @param {Picked} spot */
  pickSpot(spot) {
    const moment = this.moments.find(
      ({ play, player, time }) =>
        play === spot.play && player === spot.player && time === spot.time,
    );
    this.pick(moment ? pickOfMoment(moment) : spot);
  }

  /** @param {PlayedEncounter} encounter */
  pickEncounter(encounter) {
    const { play, players, id, pos } = encounter;
    const span = spanOf(encounter);
    const player = players.includes(this.player) ? this.player : (players[0] ?? '');
    const time = hardestTime(playedBy(this.plays[play], player).samples, span);
    this.pick({
      play,
      player,
      title: encounterName(encounter),
      time,
      span,
      pos,
      causes: [],
      encounters: [id],
    });
    this.reveal();
  }

  reveal() {
    const [curves, explanation] = [byId('curves'), byId('explanation')];
    (explanation.offsetTop < curves.offsetTop ? explanation : curves).scrollIntoView();
    this.timeline.stack.focus({ preventScroll: true });
  }

  draw() {
    const { picked } = this;
    const play = this.plays[this.play];
    const view = playedBy(play, this.player);
    const whole = wholeOf(play);
    const span = this.span ?? whole;
    renderChoices(
      'play',
      this.names.map((name, i) => [`${i}`, name]),
      `${this.play}`,
    );
    renderChoices(
      'player',
      play.players.map(({ id }) => [id, id]),
      view.id,
    );
    this.timeline.show({ ...view, panels: allPanels(view.setups.merged()), whole, span, picked });
    this.drawMap(samplesIn(view.samples, span), itemMarkPins(view.marks, span));
    showExplanation(play, picked);
    this.drawLists();
    this.playTable.show(this.plays, (each) => each === play);
    if (this.comparison?.player !== view.id) this.comparison?.show(view.id);
  }

  /** @param {Sample[]} samples @param {Pin[]} items */
  drawMap(samples, items) {
    const setup = setupsOf(this.plays[this.play]).at(this.picked?.time ?? Infinity);
    const ofAll = fieldById('map-reach').value === 'all';
    const isShown = this.plays.map((play, i) =>
      ofAll ? mapIdentity(play.setup) === mapIdentity(setup) : i === this.play,
    );
    this.map.show({
      setup,
      pins: [...items, ...spotPins(this.spots, isShown, this.names)],
      legend: [DEATH_GLYPH, HARD_PEAK_GLYPH, PEAK_GLYPH, ...glyphsOf(items)],
      trail: samples,
      center: this.picked?.pos,
      ringed: this.picked?.pos,
    });
  }

  drawLists() {
    const { picked, names } = this;
    const search = fieldById('search').value;
    byId('searched').textContent = search.trim() && `Only those with “${search.trim()}”`;
    showMoments(
      this.moments,
      (moment) => momentMatches(moment, names[moment.play], search),
      names,
      picked,
    );
    this.encounterTable.show(
      this.encounters.filter((encounter) =>
        encounterMatches(encounter, search, names[encounter.play]),
      ),
      ({ play, id }) => play === picked?.play && picked.encounters.includes(id),
    );
  }
}

/** @param {string | null | undefined} text in the URL-safe alphabet */
function fromBase64(text) {
  if (!text) return undefined;
  const letters = atob(text.replace(/-/g, '+').replace(/_/g, '/'));
  return new Uint8Array(letters.length).map((_, i) => letters.charCodeAt(i)).buffer;
}

/** @param {Element} element */
function isOnScreen(element) {
  const { top } = element.getBoundingClientRect();
  return top >= 0 && top < innerHeight / 2;
}

/** @param {PacingReport} report */
function showReport(report) {
  for (const play of report.plays) if (!play.setup.phases) play.setup = setupFrom(play);
  showScore(report);
  byId('findings').hidden = !report.plays.length;
  if (report.plays.length) new ReportPage(report).start();
}

showReport(JSON.parse(byId('data').textContent ?? ''));
