// The deaths and peaks of the plays, for the map.

/** The gravest last, so that they are drawn on top. */
const SPOT_GLYPHS = new Map([
  ['peak', PEAK_GLYPH],
  ['flood', HARD_PEAK_GLYPH],
  ['death', DEATH_GLYPH],
]);

/** Plays share a map if they have the same ground and the same named places. @param {Setup} setup */
function mapIdentity({ up_axis, units_per_meter, mesh, sites, regions }) {
  return JSON.stringify([
    up_axis,
    units_per_meter,
    mesh?.digest,
    [...sites, ...regions].map(({ name }) => name),
  ]);
}

/** @param {Moment[]} moments @param {number[]} shown indexes into those @param {string[]} names of the plays @returns {Pin[]} */
function spotPins(moments, shown, names) {
  return [...SPOT_GLYPHS].flatMap(([kind, glyph]) =>
    shown
      .filter((i) => moments[i].kind === kind)
      .map((i) => {
        const { play, player, time, pos, place, load } = moments[i];
        const what = kind === 'death' ? 'Died' : `Load of ${percent(load)}`;
        return {
          pos,
          glyph,
          title: dotted(place ? `${what} at ${place}` : what, names[play], player, clock(time)),
          id: `spot ${i}`,
          attributes: { 'data-spot': i, role: 'button' },
        };
      }),
  );
}

/** @param {Moment[]} moments those that are left off the map @param {string[]} names of the plays */
function offMapWords(moments, names) {
  const plays = [...new Set(moments.map(({ play }) => play))].sort((a, b) => a - b);
  return moments.length
    ? `Not shown: ${counted(moments.length, 'mark')} on another map, in ${plays.map((play) => names[play]).join(', ')}. Pick one of those moments to see its map.`
    : '';
}
