// What the page remembers of one play. The oldest goes first, so that it can stay open for days.

const MOST_KEPT = { samples: 40000, marks: 10000, encounters: 3000, grants: 200 };

/** @template T @param {Map<string, T>} map @param {string} key @param {T} value @param {number} most */
function keepBounded(map, key, value, most) {
  map.set(key, value);
  if (map.size > most) map.delete(map.keys().next().value ?? '');
}

/** Puts a record in the play's time, and makes its ids unique across levels. @param {any} record */
function moveIntoPlay(record) {
  const offset_s = record.play_time - record.time;
  if (!(record.level > 1)) return;
  for (const each of [record, ...(record.verdicts ?? [])]) {
    for (const key of ['time', 'began', 'first_time']) if (key in each) each[key] += offset_s;
    const key = 'began' in each ? 'id' : 'encounter';
    each[key] &&= `${record.level}:${each[key]}`;
  }
  record.time = record.play_time;
}

/** @template T @param {Map<string, T>} older @param {Map<string, T>} newer @param {number} most */
function joined(older, newer, most) {
  return new Map([...new Map([...older, ...newer])].slice(-most));
}

class Recording {
  setups = new Setups();
  /** @type {Map<string, Fight & {player: string}>} */
  fights = new Map();
  /** @type {Map<string, Sample[]>} by player */
  samples = new Map();
  sampleCount = 0;
  forgotSamples = false;
  /** @type {Map<string, Mark>} */
  marks = new Map();
  /** @type {Map<string, Encounter>} */
  encounters = new Map();
  /** @type {Map<string, Verdict>} */
  grants = new Map();
  /** The latest for each subject. @type {Map<string, Verdict>} */
  refusals = new Map();
  /** @type {Scene | undefined} */
  scene = undefined;

  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
  }

  /** The history comes again with each connection, so taking a record twice changes nothing. @param {string} type @param {any} record */
  take(type, record) {
    moveIntoPlay(record);
    if (type === 'setup') this.takeSetup(record);
    else if (type === 'fight')
      keepBounded(this.fights, `${record.id} ${record.player}`, record, MOST_KEPT.marks);
    else if (type === 'sample') this.takeSample(record.player, record);
    else if (type === 'verdict') this.takeVerdict(record);
    else if (type === 'encounter')
      keepBounded(this.encounters, record.id, record, MOST_KEPT.encounters);
    else if (type === 'mark') this.takeMark(record);
    else if (type === 'scene') this.takeScene(record);
  }

  /** @param {Setup & {time: number}} setup */
  takeSetup(setup) {
    this.setups.add(setup.time, setup);
    this.setup = this.setups.at(Infinity);
  }

  /** With the scene's, so that the meters of a paused game are those of its last frame. @param {string} player */
  samplesOf(player) {
    const samples = this.samples.get(player) ?? [];
    const now = this.scene?.samples.find((each) => each.player === player);
    const time = this.scene?.time ?? 0;
    return now && time > (samples.at(-1)?.time ?? -Infinity)
      ? [...samples, { ...now, time }]
      : samples;
  }

  /** They may overlap what is here, which stays, since an encounter's last record holds. @param {any[]} records */
  takeOlder(records) {
    const older = new Recording(this.setup);
    older.setups = this.setups;
    for (const record of records) older.take(record.type, record);
    this.marks = joined(older.marks, this.marks, MOST_KEPT.marks);
    this.fights = joined(older.fights, this.fights, MOST_KEPT.marks);
    this.encounters = joined(older.encounters, this.encounters, MOST_KEPT.encounters);
    for (const [player, samples] of older.samples) {
      const known = this.samples.get(player) ?? [];
      const times = new Set(known.map(({ time }) => time));
      const fresh = samples.filter(({ time }) => !times.has(time));
      this.samples.set(
        player,
        [...fresh, ...known].sort((a, b) => a.time - b.time),
      );
      this.sampleCount += fresh.length;
    }
    while (this.sampleCount > MOST_KEPT.samples) this.forgetOldest();
  }

  /** Something has been forgotten, or the next thing would be. */
  get isCut() {
    const { marks, encounters } = MOST_KEPT;
    return this.forgotSamples || this.marks.size >= marks || this.encounters.size >= encounters;
  }

  /** The time from which nothing has been forgotten. */
  wholeFrom() {
    const [mark] = this.marks.size >= MOST_KEPT.marks ? this.marks.values() : [];
    const [encounter] =
      this.encounters.size >= MOST_KEPT.encounters ? this.encounters.values() : [];
    return Math.max(this.whole()[0], mark?.time ?? 0, encounter?.began ?? 0);
  }

  /** @param {Mark} mark */
  takeMark(mark) {
    const key = JSON.stringify([
      mark.time,
      mark.kind,
      mark.player,
      mark.label,
      mark.encounter,
      mark.item,
    ]);
    keepBounded(this.marks, key, mark, MOST_KEPT.marks);
  }

  /** @param {Scene} scene */
  takeScene(scene) {
    this.scene = scene;
    for (const verdict of scene.verdicts) this.takeVerdict(verdict);
  }

  /** Refills of the crowd would bury every other grant. @param {Verdict} verdict */
  takeVerdict(verdict) {
    if (!verdict.granted) keepBounded(this.refusals, verdict.subject, verdict, MOST_KEPT.grants);
    if (!verdict.granted || verdict.message.startsWith('population:')) return;
    const key = verdictKey(verdict);
    keepBounded(this.grants, key, { ...this.grants.get(key), ...verdict }, MOST_KEPT.grants);
  }

  /** @param {string} player @param {Sample} sample */
  takeSample(player, sample) {
    const samples = this.samples.get(player) ?? [];
    if (sample.time <= (samples.at(-1)?.time ?? -Infinity)) return;
    samples.push(sample);
    this.samples.set(player, samples);
    if (++this.sampleCount > MOST_KEPT.samples) this.forgetOldest();
  }

  forgetOldest() {
    this.forgotSamples = true;
    const times = [...this.samples.values()].flatMap((samples) => samples.map(({ time }) => time));
    const cutoff = Float64Array.from(times).sort()[Math.floor(times.length / 10)];
    for (const [player, samples] of this.samples) {
      this.sampleCount -= samples.splice(0, countUpTo(samples, cutoff)).length;
      if (!samples.length) this.samples.delete(player);
    }
  }

  /** Those who are here first. */
  players() {
    const present = this.scene?.players.map(({ id }) => id) ?? [];
    return [...new Set([...present, ...this.samples.keys()])];
  }

  /** @returns {Span} */
  whole() {
    const all = [...this.samples.values()];
    const to = all.reduce(
      (last, samples) => Math.max(last, samples[samples.length - 1].time),
      this.scene?.time ?? 0,
    );
    return [all.reduce((first, samples) => Math.min(first, samples[0].time), to), to];
  }
}
