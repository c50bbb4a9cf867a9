// What gives most trouble: totals by place, spawner, encounter and enemy, which are also filters.

/** @typedef {'place' | 'spawner' | 'encounter' | 'enemy'} Facet */
/** @typedef {Map<Facet, string>} Filter */
/** @typedef {Encounter & {play: number}} PlayedEncounter */
/**
 * A death, or one archetype's part in an encounter.
 * @typedef {Record<Facet, string> & {of?: PlayedEncounter, deaths: number, lost: number}} Harm
 */
/** @typedef {{name: string, fought: Set<Encounter>, deaths: number, lost: number}} Total */

/** @type {Record<Facet, string>} */
const FACET_TITLES = { place: 'Place', spawner: 'Spawner', encounter: 'Encounter', enemy: 'Enemy' };
const FACETS = /** @type {Facet[]} */ (Object.keys(FACET_TITLES));
const NO_PLACE = '(no named place)';
const NO_FIGHT = '(no encounter)';
/** The pacing score's bound; see director-pacing(7). */
const FLOOD_LOAD = 0.7;

/** Release 0.1.0 told only the points that were spent, which are shared by head count. @param {Encounter} encounter @param {Setup} setup */
function lossesTo({ lost_to, spent, archetypes, npcs }, { resources }) {
  if (lost_to) return lost_to;
  const defences = resources.filter(({ kind }) => kind === 'defensive');
  const points = defences.reduce((sum, { name }) => sum + (spent[name] ?? 0), 0);
  const lost = points && points / defences.reduce((sum, { max = 100 }) => sum + max, 0);
  return Object.fromEntries(
    Object.entries(archetypes).map(([name, count]) => [name, (lost * count) / npcs]),
  );
}

/** @param {string | undefined} place @param {Encounter} [encounter] */
function whereAndWhose(place, encounter) {
  return {
    place: place || NO_PLACE,
    spawner: encounter?.spawner ?? NO_FIGHT,
    encounter: encounter ? encounterName(encounter) : NO_FIGHT,
  };
}

/** @param {PlayedEncounter} of @param {Setup} setup @returns {Harm[]} */
function harmsOfEncounter(of, setup) {
  const losses = Object.entries(lossesTo(of, setup));
  return (losses.length ? losses : [/** @type {const} */ (['', 0])]).map(([enemy, lost]) => ({
    ...whereAndWhose(of.place, of),
    enemy,
    of,
    deaths: 0,
    lost,
  }));
}

/** @param {Mark} mark @param {Encounter} [encounter] @returns {Harm} */
function harmOfDeath({ place, enemy }, encounter) {
  const cast = Object.keys(encounter?.archetypes ?? {});
  const unnamed = cast.length > 1 ? '(not recorded)' : (cast[0] ?? '(no enemy)');
  return { ...whereAndWhose(place, encounter), enemy: enemy || unnamed, deaths: 1, lost: 0 };
}

/** @param {Harm} harm @param {Filter} filter @param {Facet} [ignored] */
function passes(harm, filter, ignored) {
  return [...filter].every(([facet, name]) => facet === ignored || harm[facet] === name);
}

/** @param {Encounter} encounter */
function wasFought({ peak_threat = 0, peak_intensity, killed, deaths }) {
  return peak_threat + peak_intensity + killed + deaths > 0;
}

/** The facet's own filter is ignored, so that another of its rows can be picked. @param {Harm[]} harms @param {Facet} facet @param {Filter} filter */
function totalsBy(harms, facet, filter) {
  /** @type {Map<string, Total>} */
  const totals = new Map();
  for (const harm of harms) {
    if (!passes(harm, filter, facet) || (harm.of && !wasFought(harm.of))) continue;
    const name = harm[facet];
    const total = totals.get(name) ?? { name, fought: new Set(), deaths: 0, lost: 0 };
    if (harm.of) total.fought.add(harm.of);
    total.deaths += harm.deaths;
    total.lost += harm.lost;
    totals.set(name, total);
  }
  // The table sorts by deaths, and keeps this order among equals.
  return [...totals.values()].sort((a, b) => b.lost - a.lost);
}

/** @param {Facet} facet @returns {Column<Total>[]} */
function totalColumns(facet) {
  return [
    { title: FACET_TITLES[facet], value: ({ name }) => name },
    { title: 'Fought', help: 'In how many encounters', numeric: true, value: (t) => t.fought.size },
    {
      title: 'Too hard',
      help: 'How many of those had a load above 70%',
      numeric: true,
      value: (t) => [...t.fought].filter(({ peak_load }) => peak_load > FLOOD_LOAD).length,
    },
    {
      title: 'Lost',
      help: "The defences that it took, where 100% is all of one player's",
      numeric: true,
      value: (t) => t.lost,
      cell: (t) => percent(t.lost),
    },
    { title: 'Deaths', numeric: true, value: (t) => t.deaths },
  ];
}

class Trouble {
  /** @type {Filter} */
  filter = new Map();
  /** By play and id. @type {Map<string, Harm[]>} */
  ofEncounters = new Map();
  /** By play, player and time. @type {Map<string, Harm>} */
  ofDeaths = new Map();

  /** @param {Play[]} plays @param {PlayedEncounter[]} encounters @param {() => void} onFilter */
  constructor(plays, encounters, onFilter) {
    const setups = plays.map(setupsOf);
    for (const each of encounters)
      this.ofEncounters.set(
        `${each.play} ${each.id}`,
        harmsOfEncounter(each, setups[each.play].at(each.began)),
      );
    this.harms = [...this.ofEncounters.values()].flat();
    plays.forEach(({ marks }, play) => {
      for (const mark of marks.filter(({ kind }) => kind === 'death')) {
        const harm = harmOfDeath(mark, this.ofEncounters.get(`${play} ${mark.encounter}`)?.[0].of);
        this.ofDeaths.set(`${play} ${mark.player} ${mark.time}`, harm);
        this.harms.push(harm);
      }
    });
    this.onFilter = onFilter;
    this.tables = FACETS.map(
      (facet) =>
        new Table(byId(`by-${facet}`), {
          columns: totalColumns(facet),
          keyOf: (/** @type {Total} */ { name }) => name,
          onPick: ({ name }) => this.toggle(facet, name),
          pickLabel: ({ name }) => `Only ${name}`,
          empty: 'No fight to count.',
          sortBy: 'Deaths',
        }),
    );
    onClick(byId('filters'), 'data-lift', (facet) => this.toggle(/** @type {Facet} */ (facet)));
  }

  /** @param {Facet} facet @param {string} [name] */
  toggle(facet, name) {
    if (name === undefined || this.filter.get(facet) === name) this.filter.delete(facet);
    else this.filter.set(facet, name);
    this.onFilter();
  }

  /** @param {number} play @param {string} id @param {Facet} [ignored] */
  admitsEncounter(play, id, ignored) {
    const harms = this.ofEncounters.get(`${play} ${id}`) ?? [];
    return harms.some((harm) => passes(harm, this.filter, ignored));
  }

  /** @param {Moment} moment */
  admitsMoment({ kind, play, player, time, place, encounters }) {
    const death = kind === 'death' && this.ofDeaths.get(`${play} ${player} ${time}`);
    if (death) return passes(death, this.filter);
    const wanted = this.filter.get('place');
    if (wanted && wanted !== (place || NO_PLACE)) return false;
    return (
      this.filter.size === (wanted ? 1 : 0) ||
      encounters.some((id) => this.admitsEncounter(play, id, 'place'))
    );
  }

  draw() {
    const { filter } = this;
    FACETS.forEach((facet, i) =>
      this.tables[i].show(
        totalsBy(this.harms, facet, filter),
        ({ name }) => filter.get(facet) === name,
      ),
    );
    const chips = [...filter].map(([facet, name]) =>
      html(
        'button',
        { 'data-lift': facet, title: 'Lift this filter' },
        `${FACET_TITLES[facet]}: ${name} ×`,
      ),
    );
    byId('filters').hidden = !filter.size;
    render(byId('filters'), ['Totals, moments, the map and encounters show only', ...chips]);
  }
}
