// What the report works out about its plays.

/** A name for each play: its world, or else its file, and a number if that is not enough. @param {Play[]} plays */
function playNames(plays) {
  const worlds = plays.map(({ world }) => world);
  const sources = plays.map(({ source }) => source.replace(/^.*\/|\.jsonl.*$/g, ''));
  const distinct = [worlds, sources].find((names) => new Set(names).size === plays.length);
  return distinct ?? worlds.map((world, i) => `${world} #${i + 1}`);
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
  const { id = '', samples = [], windows = [] } = found ?? {};
  return { id, samples, windows, setup: play.setup, marks: marksFor(play.marks, id) };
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
    epoch: '',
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
