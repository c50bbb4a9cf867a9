// Which curves there are, and how each is drawn.

/**
 * @typedef {object} Curve
 * @property {string} label
 * @property {(sample: Sample) => number | undefined} read
 * @property {string} colour
 * @property {number[]} [dash]
 * @property {number} [width]
 * @property {string} [texture] fills the area below
 * @property {boolean} [stacked] on the stacked curves before it
 * @property {boolean} [stepped]
 */

/**
 * @typedef {object} Panel
 * @property {string} title
 * @property {string} help
 * @property {Curve[]} curves
 * @property {(value: number) => string} format
 * @property {number} leastTop the axis reaches at least this
 */

const CURVE_COLOURS = [COLOURS.blue, COLOURS.orange, COLOURS.green, COLOURS.purple, COLOURS.sky];
const CURVE_DASHES = [[], [8, 4], [2, 3], [10, 3, 2, 3], [4, 8], [14, 4]];

/** @returns {Panel} */
function intensityPanel() {
  return {
    title: 'Intensity',
    help: 'Intensity is how hard the player is pressed, and the target is where the story wants this fight, or the next, to peak. Tension is danger that has not yet broken out.',
    format: (value) => value.toFixed(2),
    leastTop: 1,
    curves: [
      { label: 'Intensity', read: (s) => s.intensity, colour: COLOURS.red, width: 2.5 },
      {
        label: 'Target',
        read: (s) => s.target_intensity,
        colour: COLOURS.ink,
        dash: [7, 4],
        width: 1.25,
        stepped: true,
      },
      { label: 'Tension', read: (s) => s.tension, colour: COLOURS.blue, dash: [2, 3], width: 2 },
    ],
  };
}

/** @param {Setup} setup @returns {Panel} */
function threatPanel(setup) {
  /** @type {Curve[]} */
  const layers = [...setup.spawners.filter((name) => name !== 'supply'), 'game'].map((name, i) => ({
    label: name === 'game' ? "game's own" : name,
    read: (s) => s.threat_by[name] ?? 0,
    colour: CURVE_COLOURS[i % CURVE_COLOURS.length],
    texture: TEXTURES[i % TEXTURES.length],
    width: 1,
    stacked: true,
  }));
  return {
    title: 'Threat',
    help: 'The harm that enemies near the player could do, stacked by the spawner that sent them. The budget is how much would take this player to the target, and falls while they are hurt.',
    format: figure,
    leastTop: 4,
    curves: [
      ...layers,
      { label: 'Budget', read: (s) => s.budget, colour: COLOURS.ink, dash: [7, 4], width: 1.25 },
    ],
  };
}

/** @param {Setup} setup @returns {Panel} */
function resourcePanel(setup) {
  const defencesFirst = [...setup.resources].sort((a, b) => a.kind.localeCompare(b.kind));
  /** @type {Curve[]} */
  const levels = defencesFirst.map(({ name }, i) => ({
    label: name,
    read: (s) => s.resources[name],
    colour: CURVE_COLOURS[i % CURVE_COLOURS.length],
    dash: CURVE_DASHES[i % CURVE_DASHES.length],
  }));
  return {
    title: 'Resources',
    help: 'What the player has left. Load is the share of their defences that they have just lost: 20% to 70% is a real fight, and more is too hard.',
    format: percent,
    leastTop: 1,
    curves: [
      ...levels,
      { label: 'Load', read: (s) => s.load, colour: 'var(--pale)', texture: '', width: 1 },
    ],
  };
}

/** @param {Setup} setup */
function allPanels(setup) {
  return [intensityPanel(), threatPanel(setup), resourcePanel(setup)];
}
