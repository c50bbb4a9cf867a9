// Wanted against got: where each fight peaked, beside where the story wanted it to.

/** A peak this near to its target is on it; see director-pacing(7). */
const ON_TARGET = 0.1;

/** @type {Record<Fight['outcome'], Glyph>} */
const FIGHT_GLYPHS = {
  on_target: { label: 'On target', shape: SHAPES.circle, colour: COLOURS.green },
  over: { label: 'Over', shape: SHAPES.up, colour: COLOURS.red },
  under: { label: 'Under', shape: SHAPES.down, colour: COLOURS.sky },
  fatal: { label: 'Fatal', shape: SHAPES.cross, colour: COLOURS.red },
  missing: { label: 'Missing', shape: SHAPES.dash, colour: COLOURS.grey },
  unfinished: { label: 'Cut short', shape: SHAPES.circle, colour: COLOURS.grey, hollow: true },
};

/** @param {Fight} fight */
function fightGlyph({ outcome }) {
  return FIGHT_GLYPHS[outcome] ?? FIGHT_GLYPHS.unfinished;
}

/** @param {Fight} fight */
function fightWords({ outcome, target_intensity, peak_intensity }) {
  const got = outcome === 'missing' ? 'no fight for three minutes' : peak_intensity.toFixed(2);
  return `wanted ${target_intensity.toFixed(2)}, got ${got}`;
}

/** @param {Fight[]} fights @returns {string | false} such as "Fidelity 80%: 8 of 10 fights on target" */
function fidelityWords(fights) {
  const due = fights.filter(({ outcome }) => outcome !== 'unfinished').length;
  const hits = fights.filter(({ outcome }) => outcome === 'on_target').length;
  return (
    due > 0 && `Fidelity ${percent(hits / due)}: ${hits} of ${counted(due, 'fight')} on target`
  );
}

/**
 * For each fight, a box around the height that was wanted, and a mark at the one that it got.
 * @param {Fight[]} fights @param {Ruler} ruler @param {(intensity: number) => number} down_px
 */
function drawFights(fights, ruler, down_px) {
  return fights.map((fight) => {
    const [left, right] = spanOf(fight).map(ruler);
    const [top, bottom] = [ON_TARGET, -ON_TARGET].map((more) =>
      down_px(clamp(fight.target_intensity + more, 0, 1)),
    );
    const box = { x: figure(left - 2), y: figure(top), class: 'wanted' };
    return svg(
      'g',
      { 'data-fight': fight.outcome },
      svg('title', {}, dotted(clock(fight.began), fightWords(fight))),
      svg('rect', { ...box, width: figure(right - left + 4), height: figure(bottom - top) }),
      drawGlyph(fightGlyph(fight), (left + right) / 2, down_px(fight.peak_intensity)),
    );
  });
}

/** @param {Fight[]} fights */
function fightLegend(fights) {
  const fidelity = fidelityWords(fights);
  const box = svg('rect', { x: -7, y: -5, width: 14, height: 10, class: 'wanted' });
  return [
    fidelity && html('b', { class: 'fidelity' }, fidelity),
    fights.length > 0 && html('span', { class: 'labelled' }, icon(16, box), 'Wanted peak'),
    ...Object.entries(FIGHT_GLYPHS).map(
      ([kind, glyph]) => fights.some(({ outcome }) => outcome === kind) && glyphLabel(glyph),
    ),
  ];
}
