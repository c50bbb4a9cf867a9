// The deaths and peaks of the plays, for the map.

/** @typedef {{glyph: Glyph, picked: Picked}} Spot */

/** @param {Play[]} plays @returns {Spot[]} deaths last, so that they are drawn on top */
function findSpots(plays) {
  const at = (/** @type {string | undefined} */ place) => (place ? ` at ${place}` : '');
  const peaks = plays.flatMap((play, i) =>
    play.peaks.map((peak) => ({
      glyph: peak.load > FLOOD_LOAD ? HARD_PEAK_GLYPH : PEAK_GLYPH,
      picked: pickOfSpot(plays, i, `Load of ${percent(peak.load)}${at(peak.place)}`, peak),
    })),
  );
  const deaths = plays.flatMap((play, i) =>
    play.marks.flatMap(({ kind, pos, place, player, time }) =>
      kind === 'death' && pos
        ? {
            glyph: DEATH_GLYPH,
            picked: pickOfSpot(plays, i, `Died${at(place)}`, { player, time, pos }),
          }
        : [],
    ),
  );
  return [PEAK_GLYPH, HARD_PEAK_GLYPH]
    .flatMap((glyph) => peaks.filter((peak) => peak.glyph === glyph))
    .concat(deaths);
}

/** Plays share a map if they have the same ground and the same named places. @param {Setup} setup */
function mapIdentity({ up_axis, units_per_meter, mesh, sites, regions }) {
  return JSON.stringify([
    up_axis,
    units_per_meter,
    mesh?.digest,
    [...sites, ...regions].map(({ name }) => name),
  ]);
}

/** @param {Spot[]} spots @param {boolean[]} isShown for each play @param {string[]} names of the plays @returns {Pin[]} */
function spotPins(spots, isShown, names) {
  return spots.flatMap(({ glyph, picked: { play, player, title, time, pos } }, i) =>
    isShown[play]
      ? {
          pos,
          glyph,
          title: dotted(title, names[play], player, clock(time)),
          id: `spot ${i}`,
          attributes: { 'data-spot': i, role: 'button' },
        }
      : [],
  );
}
