// The report: what the designer has chosen to look at, and drawing it.

class ReportPage {
  timeline = new Timeline(byId('timeline'), 118, (span) => this.zoom(span));
  play = 0;
  player = '';
  momentLimit = FIRST_MOMENTS;
  /** @type {Span | undefined} */
  span = undefined;
  /** @type {Picked | undefined} */
  picked = undefined;

  /** @param {PacingReport} report of one play or more */
  constructor({ plays, moments, meshes, pair, selection }) {
    this.map = new GroundMap(byId('map'), async (digest) => fromBase64(meshes[digest]));
    this.plays = plays;
    this.moments = moments;
    this.names = playNames(plays);
    const setups = plays.map(setupsOf);
    const identities = new Map(
      setups.flatMap(({ stretches }) => stretches.map(({ setup }) => [setup, mapIdentity(setup)])),
    );
    this.momentMaps = moments.map(({ play, time }) => identities.get(setups[play].at(time)));
    this.encounters = plays.flatMap((each, play) =>
      each.encounters.map((encounter) => ({ ...encounter, play })),
    );
    this.trouble = new Trouble(plays, this.encounters, () => this.refilter());
    if (selection.place) this.trouble.filter.set('place', selection.place);
    this.fightTable = new Table(byId('fights'), {
      columns: FIGHT_COLUMNS,
      keyOf: ({ id }) => id,
      onPick: (fight) => this.pickFight(fight),
      empty: 'No fight has been judged. Telemetry of release 0.1.0 has none.',
    });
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
    onInput('search', () => this.draw());
    onClick(document.body, 'data-more-moments', () => {
      this.momentLimit *= 4;
      this.draw();
    });
    onInput('map-reach', () => this.draw());
    onClick(document.body, 'data-whole', () => this.zoom());
    onClick(document.body, 'data-moment', (i) => {
      this.pick(pickOfMoment(this.moments[Number(i)]));
      if (!isOnScreen(byId('explanation'))) this.reveal();
    });
    onClick(document.body, 'data-spot', (i) => this.pick(pickOfMoment(this.moments[Number(i)])));
    this.refilter();
  }

  /** Indexes of the moments that the filters and the search let through. */
  matchingMoments() {
    const search = fieldById('search').value;
    return [...this.moments.keys()].filter((i) => {
      const moment = this.moments[i];
      return (
        this.trouble.admitsMoment(moment) && momentMatches(moment, this.names[moment.play], search)
      );
    });
  }

  refilter() {
    const [worst] = this.matchingMoments();
    this.trouble.draw();
    if (worst === undefined) this.choose(this.play, this.player);
    else this.pick(pickOfMoment(this.moments[worst]));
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

  /** @param {number} play @param {string[]} players @param {Span} span @param {Pick<Picked, 'title' | 'encounters'> & {pos?: Position}} what */
  pickSpan(play, players, span, what) {
    const player = players.includes(this.player) ? this.player : (players[0] ?? '');
    const { samples } = playedBy(this.plays[play], player);
    const time = hardestTime(samples, span);
    const pos = samples[countUpTo(samples, time) - 1]?.pos;
    this.pick({ play, player, time, span, pos, causes: [], ...what });
    this.reveal();
  }

  /** @param {PlayedEncounter} encounter */
  pickEncounter(encounter) {
    const { play, players, id, pos } = encounter;
    const title = encounterName(encounter);
    this.pickSpan(play, players, spanOf(encounter), { title, pos, encounters: [id] });
  }

  /** @param {PartyFight} fight */
  pickFight(fight) {
    const [from, to] = spanOf(fight);
    const encounters = this.plays[this.play].encounters
      .filter((each) => wasFought(each) && each.began <= to && spanOf(each)[1] >= from)
      .filter(({ players }) => players.some((player) => fight.players.includes(player)))
      .map(({ id }) => id);
    const title = `Fight: ${fightWords(fight)}`;
    this.pickSpan(this.play, fight.players, [from, to], { title, encounters });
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
    byId('thinned').textContent =
      view.stride > 1 ? `Each point of a curve is the hardest of ${view.stride} samples.` : '';
    const matching = this.matchingMoments();
    this.drawMap(view, span, matching);
    showExplanation(play, picked);
    showMoments(this.moments, matching, this.momentLimit, this.names, picked);
    this.drawEncounters();
    byId('fidelity').textContent = dotted(
      this.plays.length > 1 && this.names[this.play],
      fidelityWords(play.fights),
    );
    this.fightTable.show(play.fights, (fight) => `${spanOf(fight)}` === `${picked?.span}`);
    this.playTable.show(this.plays, (each) => each === play);
    if (this.comparison?.player !== view.id) this.comparison?.show(view.id);
  }

  /** @param {ReturnType<playedBy>} view @param {Span} span @param {number[]} matching moments */
  drawMap({ setups, samples, marks }, span, matching) {
    const { moments, names, picked } = this;
    const setup = setups.withTurfAt(picked?.time ?? span[1], marks);
    const ofAll = fieldById('map-reach').value === 'all';
    const spots = matching.filter(
      (i) => SPOT_GLYPHS.has(moments[i].kind) && (ofAll || moments[i].play === this.play),
    );
    const identity = mapIdentity(setup);
    const isHere = (/** @type {number} */ i) => this.momentMaps[i] === identity;
    const elsewhere = spots.filter((i) => !isHere(i)).map((i) => moments[i]);
    const items = itemMarkPins(marks, span);
    byId('off-map').textContent = offMapWords(elsewhere, names);
    this.map.show({
      setup,
      pins: [...items, ...spotPins(moments, spots.filter(isHere), names)],
      legend: [DEATH_GLYPH, HARD_PEAK_GLYPH, PEAK_GLYPH, ...glyphsOf(items)],
      trail: samplesIn(samples, span),
      center: picked?.pos,
      ringed: picked?.pos,
    });
  }

  drawEncounters() {
    const { picked, names } = this;
    const search = fieldById('search').value;
    const shown = this.encounters.filter(
      (each) =>
        this.trouble.admitsEncounter(each.play, each.id) &&
        encounterMatches(each, search, names[each.play]),
    );
    byId('searched').textContent = dotted(
      shown.length < this.encounters.length && `${shown.length} of ${this.encounters.length}`,
      search.trim() && `Only those with “${search.trim()}”`,
    );
    this.encounterTable.show(
      shown,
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
  showSelection(report.selection);
  byId('findings').hidden = !report.plays.length;
  if (report.plays.length) new ReportPage(report).start();
}

showReport(JSON.parse(byId('data').textContent ?? ''));
