// The rows above the curves: the pacing windows, the marks, and the names of the phases.

const LANE_PX = 22;
const LETTER_PX = 6.5;

/** @typedef {(time: number) => number} Ruler pixels from the left, for a time */

/** A box that is labelled if there is room. @param {number} left @param {number} right @param {string} fill @param {string} label @param {Glyph} [glyph] */
function laneBox(left, right, fill, label, glyph) {
  const width = right - left;
  const glyph_px = glyph ? 16 : 0;
  const fits = width > label.length * LETTER_PX + glyph_px + 4;
  return (
    width > 0 &&
    svg(
      'g',
      {},
      svg('title', {}, label),
      svg('rect', {
        x: figure(left),
        y: 2,
        width: figure(width),
        height: LANE_PX - 4,
        fill,
        class: 'box',
      }),
      glyph && width > glyph_px && drawGlyph(glyph, left + (fits ? 11 : width / 2), LANE_PX / 2),
      fits && svg('text', { x: figure(left + 4 + glyph_px), y: 15 }, label),
    )
  );
}

/** @param {PacingWindow[]} windows @param {Ruler} ruler */
function windowLane(windows, ruler) {
  return windows.map(({ from, to, kind }) => {
    const glyph = WINDOW_GLYPHS[kind];
    const fill = tint(glyph.colour, kind === 'well_paced' ? 0.08 : 0.25);
    return laneBox(ruler(from), ruler(to), fill, glyph.label, glyph);
  });
}

/** The gravest are drawn last, over the others. @param {Map<string, Glyph>} glyphs of the kinds to draw @param {Mark[]} marks @param {Ruler} ruler */
function markLane(glyphs, marks, ruler) {
  return [...glyphs].flatMap(([kind, glyph]) =>
    marks
      .filter((mark) => mark.kind === kind)
      .map(({ time, label }) =>
        drawGlyph(
          glyph,
          ruler(time),
          LANE_PX / 2,
          { 'data-mark': kind },
          dotted(clock(time), label),
        ),
      ),
  );
}

/** @param {{name: string, from: number, to: number, shade: number}[]} bands @param {Ruler} ruler */
function phaseLane(bands, ruler) {
  return bands.map(({ name, from, to, shade }) =>
    laneBox(ruler(from), ruler(to), tint(COLOURS.grey, shade * 1.5), name),
  );
}

/** @param {[string, Child[]][]} lanes each a name and its drawing @param {number} width */
function drawLanes(lanes, width) {
  const rows = lanes.map(([name, drawing], i) =>
    svg(
      'g',
      { transform: `translate(0 ${i * LANE_PX})` },
      svg('text', { x: GUTTER_PX.left - 7, y: 15, class: 'lane-name' }, name),
      svg('g', {}, ...drawing),
    ),
  );
  return svg('svg', { width, height: lanes.length * LANE_PX }, ...rows);
}
