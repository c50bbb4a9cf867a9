// What the report works out about its plays.

/** A file that the daemon named says only when it was made. */
const DAEMONS_FILE = /^\d{8}T\d{6}/;

/** A name for each play: its world, or else its file, and a number if that is not enough. @param {Play[]} plays */
function playNames(plays) {
  const isShared = (/** @type {string[]} */ names, /** @type {string} */ name) =>
    names.indexOf(name) !== names.lastIndexOf(name);
  const worlds = plays.map(({ world }) => world);
  const names = plays.map(({ world, source }) =>
    isShared(worlds, world) && !DAEMONS_FILE.test(source)
      ? source.replace(/\.jsonl.*$/, '')
      : world,
  );
  return names.map((name, i) =>
    isShared(names, name)
      ? `${name} #${names.slice(0, i + 1).filter((each) => each === name).length}`
      : name,
  );
}

/** @param {Play} play */
function setupsOf({ earlier_setups, setup }) {
  const setups = new Setups();
  [...earlier_setups.map((each) => each.setup), setup].forEach((each, i) =>
    setups.add(earlier_setups[i - 1]?.until ?? -Infinity, each),
  );
  return setups;
}

/** From the first sample to the last. @param {Play[]} plays @returns {Span} */
function wholeOf(...plays) {
  const ends = plays.flatMap((play) =>
    play.players.flatMap(({ samples }) =>
      [samples[0]?.time ?? [], samples.at(-1)?.time ?? []].flat(),
    ),
  );
  const from = ends.length ? Math.min(...ends) : 0;
  return [from, Math.max(from + SHORTEST_SPAN_S, ...ends)];
}

/** What a timeline shows of a player. @param {Play} play @param {string} player or else the first */
function playedBy(play, player) {
  const found = play.players.find(({ id }) => id === player) ?? play.players.at(0);
  const { id = '', samples = [], windows = [], stride = 1 } = found ?? {};
  const fights = play.fights.filter(({ players }) => players.includes(id));
  const [setups, marks] = [setupsOf(play), marksFor(play.marks, id)];
  return { id, samples, stride, windows, fights, setups, marks };
}

/** A sample of release 0.1.0 has no `rest`, but has its phase's target, which is 0 in a rest. @param {Sample} sample */
function phaseFrom({ phase, rest, target_intensity }) {
  return rest === undefined
    ? { name: phase, target_intensity, rest: !target_intensity }
    : { name: phase, target_intensity: 0, rest };
}

/** What the samples tell of the setup, for a file that was exported without one. @param {Play} play @returns {Setup} */
function setupFrom({ players }) {
  const samples = players.flatMap((player) => player.samples);
  const namesIn = (/** @type {'threat_by' | 'resources'} */ field) => [
    ...new Set(samples.flatMap((sample) => Object.keys(sample[field]))),
  ];
  const ofPhase = new Map(samples.map((sample) => [sample.phase, sample]));
  return {
    config: '',
    up_axis: 'y',
    units_per_meter: 1,
    spawners: namesIn('threat_by').filter((name) => name !== 'game'),
    resources: namesIn('resources').map((name) => ({ name, kind: '' })),
    phases: [...ofPhase.values()].map(phaseFrom),
    encounters: [],
    notoriety_levels: 0,
    regions: [],
    sites: [],
    roads: [],
  };
}
