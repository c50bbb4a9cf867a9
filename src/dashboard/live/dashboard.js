// The dashboard: what the designer has chosen to look at, and drawing it.

/** @type {[number, number]} */
const REDRAW_MS = [200, 2000];

/** Gives the style sheets an element's height, as a variable named after it. @param {string} id */
function shareHeight(id) {
  const share = () =>
    document.documentElement.style.setProperty(`--${id}`, `${byId(id).offsetHeight}px`);
  new ResizeObserver(share).observe(byId(id));
}

class Dashboard {
  link = new Link(() => this.drawSoon());
  timeline = new Timeline(byId('timeline'), 112, (span) => this.look(span, span && this.pickedId));
  map = new GroundMap(byId('map'), (digest) => this.link.daemon.mesh(this.link.world, digest));
  table = new Table(byId('encounters'), {
    columns: ENCOUNTER_COLUMNS,
    keyOf: (encounter) => encounter.id,
    onPick: (encounter) => this.pick(encounter),
    empty: 'No encounter to show.',
    sortBy: 'Began',
  });
  overrides = new OverrideDesk(this.link);
  editor = new StoryEditor(this.link);
  changesToken = false;
  chosenPlayer = '';
  /** The past that is being looked at; without it, the curves follow the game. @type {Span | undefined} */
  span = undefined;
  /** @type {string | undefined} */
  pickedId = undefined;
  /** The recording that the two above belong to. @type {Recording | undefined} */
  drawn = undefined;
  drawIsDue = false;
  drawTook_ms = 0;

  get player() {
    const players = this.link.recording?.players() ?? [];
    return players.includes(this.chosenPlayer) ? this.chosenPlayer : (players[0] ?? '');
  }

  start() {
    const { link } = this;
    onInput('world', (world) => this.choose(world, ''));
    onInput('player', (player) => this.choose(link.chosen ? link.world : '', player));
    onInput('length', () => this.look());
    onInput('search', () => this.draw());
    onClick(document.body, 'data-follow', () => this.look());
    onClick(document.body, 'data-older', () => link.history.load(link));
    onClick(document.body, 'data-reload', () => reloadConfig(link));
    onClick(document.body, 'data-dismiss', () => render(byId('reloaded'), []));
    onClick(document.body, 'data-change-token', () => {
      this.changesToken = !this.changesToken;
      this.draw();
      fieldById('token').focus();
    });
    for (const id of ['pinned', 'header']) shareHeight(id);
    byId('locked').addEventListener('submit', (event) => {
      event.preventDefault();
      link.useToken(fieldById('token').value.trim());
      fieldById('token').value = '';
      this.changesToken = false;
    });
    addEventListener('hashchange', () => this.readAddress());
    this.readAddress();
    link.poll();
  }

  /** The choice is kept in the address, so that it can be reloaded and shared. @param {string} world @param {string} player */
  choose(world, player) {
    history.replaceState(
      null,
      '',
      `#${new URLSearchParams({ ...(world && { world }), ...(player && { player }) })}`,
    );
    this.readAddress();
  }

  readAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const world = address.get('world');
    this.chosenPlayer = address.get('player') ?? '';
    this.link.chosen = Boolean(world);
    if (world && world !== this.link.world) this.link.watch(world, true);
    this.link.followRunningWorld();
    this.map.use('near');
    this.draw();
  }

  /** @param {Span} [span] @param {string} [pickedId] */
  look(span, pickedId) {
    this.span = span;
    this.pickedId = pickedId;
    this.draw();
  }

  /** @param {Encounter} encounter */
  pick(encounter) {
    if (!encounter.players.includes(this.player)) this.chosenPlayer = encounter.players[0] ?? '';
    this.map.use('near');
    this.look(withContext(spanOf(encounter)), encounter.id);
    const [curves, explanation] = [byId('curves'), byId('explanation')];
    (explanation.offsetTop < curves.offsetTop ? explanation : curves).scrollIntoView();
    this.timeline.stack.focus({ preventScroll: true });
  }

  /** Drawing takes a small share of the time, as the game may run on this machine. */
  drawSoon() {
    if (this.drawIsDue) return;
    this.drawIsDue = true;
    const draw = () => {
      const began_ms = performance.now();
      this.drawIsDue = false;
      this.draw();
      this.drawTook_ms = performance.now() - began_ms;
    };
    // A hidden page gets no animation frames, and so draws nothing.
    setTimeout(
      () => requestAnimationFrame(() => whenNothingIsPressed(draw)),
      clamp(10 * this.drawTook_ms, ...REDRAW_MS),
    );
  }

  draw() {
    const { link } = this;
    const { recording, state, world } = link;
    if (recording !== this.drawn) {
      this.span = this.pickedId = undefined;
      this.overrides.reset();
    }
    this.drawn = recording;
    showNotices(link);
    link.held = Boolean(this.span);
    showAccess(link, this.changesToken);
    byId('reload').hidden = state !== 'connected' || !link.status.config;
    byId('pickers').hidden = state === 'locked' || !world;
    byId('columns').hidden = state === 'locked';
    byId('columns').classList.toggle('unplayed', !recording);
    this.drawPickers();
    if (recording) this.drawPlay(recording);
    this.editor.show(this.player);
  }

  drawPickers() {
    const { status, world, worldIsOpen, recording, chosen } = this.link;
    /** @type {[string, string][]} */
    const worlds = status.worlds.map((each) => [
      each.id,
      isRunning(each) ? `${each.id} (running)` : each.id,
    ]);
    if (!worldIsOpen) worlds.push([world, `${world} (not open)`]);
    worlds.sort(([a], [b]) => a.localeCompare(b));
    if (chosen) worlds.push(['', 'whichever is running']);
    renderChoices('world', worlds, world);
    const isHere = (/** @type {string} */ player) =>
      recording?.scene?.players.some(({ id }) => id === player);
    /** @type {[string, string][]} */
    const players = (recording?.players() ?? []).map((id) => [
      id,
      isHere(id) ? id : `${id} (left)`,
    ]);
    renderChoices('player', players.length ? players : [['', 'nobody yet']], this.player);
    document.title = dotted(world, 'Encounter director');
  }

  /** @param {Recording} recording */
  drawPlay(recording) {
    const { player } = this;
    const picked = recording.encounters.get(this.pickedId ?? '');
    this.drawCurves(recording, picked);
    this.drawHistory(recording);
    this.map.show(picked ? encounterView(recording, player, picked) : sceneView(recording, player));
    const search = fieldById('search').value;
    const encounters = [...recording.encounters.values()].filter((each) =>
      encounterMatches(each, search),
    );
    this.table.show(encounters, (each) => each === picked);
    render(byId('report-command'), [ctlCommand(this.link.daemon, `report ${this.link.world}`)]);
    byId('explanation').hidden = !picked;
    if (picked)
      render(byId('explanation'), [
        html('h2', {}, dotted(encounterName(picked), clock(picked.began))),
        encounterFacts(picked, player),
      ]);
    showVerdicts(recording, player);
    showFactions(recording, player);
    render(byId('standing'), [notorietyLabel(recording, player)]);
    this.overrides.draw();
  }

  /** The curves, and a search, must not stop short of what was asked for. @param {Recording} recording */
  drawHistory(recording) {
    const { link } = this;
    const [from, to] = recording.whole();
    const length_s = Number(fieldById('length').value);
    const isShort =
      !length_s ||
      (from >= SHORTEST_SPAN_S && (to - from < length_s || !!fieldById('search').value));
    if (isShort && link.live && recording.scene && link.history.state === 'unasked')
      link.history.load(link);
    render(byId('older'), link.history.draw(recording));
  }

  /** @param {Recording} recording @param {Encounter} [picked] */
  drawCurves(recording, picked) {
    const { setups } = recording;
    const samples = recording.samplesOf(this.player);
    const whole = recording.whole();
    const length_s = Number(fieldById('length').value) || Math.max(60, whole[1] - whole[0]);
    const from = Math.max(whole[0], whole[1] - length_s);
    byId('follow').hidden = !this.span;
    byId('no-player').hidden = Boolean(this.player);
    this.timeline.show({
      setups,
      fights: [...recording.fights.values()].filter(({ player }) => player === this.player),
      panels: allPanels(setups.merged()),
      samples,
      marks: marksFor([...recording.marks.values()], this.player),
      whole,
      span: this.span ?? [from, from + length_s],
      picked: picked && { span: spanOf(picked), time: hardestTime(samples, spanOf(picked)) },
    });
  }
}

byId('address').textContent = DAEMON_URL;
new Dashboard().start();
