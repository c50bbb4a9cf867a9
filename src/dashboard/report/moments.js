// The worst moments, and the explanation of whatever is picked.

const PEAK_GLYPH = { label: 'Peak', shape: SHAPES.circle, colour: COLOURS.sky };
const HARD_PEAK_GLYPH = { ...WINDOW_GLYPHS.flood, label: 'Peak that was too hard' };
const FIRST_MOMENTS = 20;

/** @param {Moment} moment */
function momentGlyph({ kind }) {
  if (kind === 'death') return DEATH_GLYPH;
  return WINDOW_GLYPHS[/** @type {WindowKind} */ (kind)] ?? PEAK_GLYPH;
}

/** @param {Moment} moment @returns {Picked} */
function pickOfMoment(moment) {
  return { ...moment, span: [moment.from, moment.to], moment };
}

/** @param {Moment[]} moments all, worst first @param {number[]} matching indexes into those @param {number} limit @param {string[]} names of the plays @param {Picked} [picked] */
function showMoments(moments, matching, limit, names, picked) {
  const items = matching.slice(0, limit).map((index) => {
    const moment = moments[index];
    const facts = dotted(
      names.length > 1 && names[moment.play],
      moment.player,
      clock(moment.time),
      `load ${percent(moment.load)}`,
    );
    const button = html(
      'button',
      { 'data-moment': index, 'aria-current': moment === picked?.moment && 'true' },
      icon(16, drawGlyph(momentGlyph(moment), 0, 0)),
      html('b', {}, moment.title),
      html('span', {}, facts),
    );
    return html('li', { 'data-key': index }, button);
  });
  const none = moments.length ? 'None matches the search and the filters.' : 'Nothing went wrong.';
  const left = matching.length - items.length;
  byId('moment-count').textContent =
    items.length < moments.length ? `${items.length} of ${moments.length}` : '';
  render(byId('moments'), [
    items.length ? html('ol', {}, ...items) : note(none),
    left > 0 && html('button', { 'data-more-moments': true }, `Show more (${left} left)`),
  ]);
}

/** @param {Moment} moment @param {string} playName @param {string} search */
function momentMatches({ title, place, player, causes }, playName, search) {
  return hasWords(
    dotted(title, place, player, playName, ...causes.map(({ text }) => text)),
    search,
  );
}

/** @param {Play} play @param {Picked} [picked] */
function showExplanation(play, picked) {
  const heading = html('h2', {}, 'What made it');
  if (!picked) {
    render(byId('explanation'), [
      heading,
      note('Pick a moment, an encounter, or a mark on the map.'),
    ]);
    return;
  }
  const causes = picked.causes.map(({ text, key }) =>
    html('li', {}, sentence(text), ' ', configKey(key)),
  );
  const encounters = picked.encounters
    .flatMap((id) => play.encounters.find((each) => each.id === id) ?? [])
    .map((encounter, i) =>
      html(
        'details',
        {
          open: !causes.length && i === 0,
          'data-key': JSON.stringify([picked.play, picked.title, picked.time, encounter.id]),
        },
        html(
          'summary',
          {},
          dotted(
            encounterName(encounter),
            clock(encounter.began),
            `threat ${figure(encounter.threat)}`,
          ),
        ),
        encounterFacts(encounter, picked.player),
      ),
    );
  render(byId('explanation'), [
    heading,
    html(
      'p',
      { class: 'lead' },
      html('b', {}, picked.title),
      ` · ${dotted(picked.player, clock(picked.time))}`,
    ),
    causes.length > 0 && html('ul', { class: 'causes' }, ...causes),
    ...encounters,
    !causes.length && !encounters.length && note('No encounter of the director was going on.'),
  ]);
}
