// The dashboard: what the designer has chosen to look at, and drawing it.

/** @type {[number, number]} */
const REDRAW_MS = [200, 2000];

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
    onInput('player', (player) => this.choose(link.world, player));
    onInput('length', () => this.look());
    onInput('search', () => this.draw());
    onClick(document.body, 'data-follow', () => this.look());
    onClick(document.body, 'data-reload', () => reloadConfig(link));
    onClick(document.body, 'data-dismiss', () => render(byId('reloaded'), []));
    onClick(document.body, 'data-override', (json) =>
      sendOverride(link, JSON.parse(json), this.player),
    );
    byId('locked').addEventListener('submit', (event) => {
      event.preventDefault();
      link.daemon.useToken(fieldById('token').value.trim());
      fieldById('token').value = '';
      link.poll();
    });
    addEventListener('hashchange', () => this.readAddress());
    this.readAddress();
    link.poll();
  }

  /** The choice is kept in the address, so that it can be reloaded and shared. @param {string} world @param {string} player */
  choose(world, player) {
    history.replaceState(null, '', `#${new URLSearchParams({ world, ...(player && { player }) })}`);
    this.readAddress();
  }

  readAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const world = address.get('world');
    this.chosenPlayer = address.get('player') ?? '';
    if (world && world !== this.link.world) this.link.watch(world, true);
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
    byId('curves').scrollIntoView({ block: 'start' });
    this.timeline.stack.focus({ preventScroll: true });
  }

  /** Drawing takes a small share of the time, as the game may run on this machine. */
  drawSoon() {
    if (this.drawIsDue) return;
    this.drawIsDue = true;
    // A hidden page gets no animation frames, and so draws nothing.
    const draw = () =>
      requestAnimationFrame(() => {
        const began_ms = performance.now();
        this.drawIsDue = false;
        this.draw();
        this.drawTook_ms = performance.now() - began_ms;
      });
    setTimeout(draw, clamp(10 * this.drawTook_ms, ...REDRAW_MS));
  }

  draw() {
    const { link } = this;
    const { recording, state, world } = link;
    if (recording !== this.drawn) {
      this.span = this.pickedId = undefined;
      render(byId('override-result'), []);
    }
    this.drawn = recording;
    showNotices(link);
    byId('locked').hidden = state !== 'locked';
    byId('token-refusal').textContent = sentence(link.refusal);
    byId('no-world').hidden = state !== 'connected' || link.worldIsOpen || !!recording;
    byId('awaited').textContent = world
      ? `The world “${world}” is not open`
      : 'No game is running yet';
    byId('reload').hidden = state !== 'connected' || !link.status.config;
    byId('pickers').hidden = state === 'locked' || !world;
    byId('play').hidden = state === 'locked' || !recording;
    this.drawPickers();
    if (recording) this.drawPlay(recording);
  }

  drawPickers() {
    const { status, world, worldIsOpen, recording } = this.link;
    /** @type {[string, string][]} */
    const worlds = status.worlds.map(({ id }) => [id, id]);
    if (!worldIsOpen) worlds.push([world, `${world} (not open)`]);
    renderChoices(
      'world',
      worlds.sort(([a], [b]) => a.localeCompare(b)),
      world,
    );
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
    this.map.show(picked ? encounterView(recording, player, picked) : sceneView(recording, player));
    const search = fieldById('search').value;
    const encounters = [...recording.encounters.values()].filter((each) =>
      encounterMatches(each, search),
    );
    this.table.show(encounters, (each) => each === picked);
    byId('report-command').textContent =
      `directorctl --url ${DAEMON_URL} report ${this.link.world}`;
    byId('explanation').hidden = !picked;
    if (picked)
      render(byId('explanation'), [
        html('h2', {}, dotted(encounterName(picked), clock(picked.began))),
        encounterFacts(picked, player),
      ]);
    showVerdicts(recording, player);
    showFactions(recording, player);
    showOverrides(recording, player);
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

byId('try-it').textContent = `directorctl --url ${DAEMON_URL} play --tour`;
byId('address').textContent = DAEMON_URL;
new Dashboard().start();
