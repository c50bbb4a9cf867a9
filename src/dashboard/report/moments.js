// The worst moments, and the explanation of whatever is picked.

const PEAK_GLYPH = { label: 'Peak', shape: SHAPES.circle, colour: COLOURS.sky };
const HARD_PEAK_GLYPH = { ...WINDOW_GLYPHS.flood, label: 'Peak that was too hard' };
/** The pacing score's bound; see director-pacing(7). */
const FLOOD_LOAD = 0.7;

/** @param {Moment} moment */
function momentGlyph({ kind }) {
  if (kind === 'death') return DEATH_GLYPH;
  return WINDOW_GLYPHS[/** @type {WindowKind} */ (kind)] ?? PEAK_GLYPH;
}

/** @param {Moment} moment @returns {Picked} */
function pickOfMoment(moment) {
  return { ...moment, span: [moment.from, moment.to], moment };
}

/** A death or a peak, with the encounters that were going on. @param {Play[]} plays @param {number} play @param {string} title @param {Located & {player: string, time: number}} spot @returns {Picked} */
function pickOfSpot(plays, play, title, { player, time, pos }) {
  const encounters = plays[play].encounters
    .filter((each) => each.players.includes(player) && isWithin(time, spanOf(each)))
    .sort((a, b) => b.threat - a.threat)
    .map(({ id }) => id);
  return { play, player, title, time, span: [time - 15, time], pos, causes: [], encounters };
}

/** @param {Moment[]} moments all, worst first @param {(moment: Moment) => boolean} isShown @param {string[]} names of the plays @param {Picked} [picked] */
function showMoments(moments, isShown, names, picked) {
  const items = moments.filter(isShown).map((moment) => {
    const index = moments.indexOf(moment);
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
  const none = moments.length ? 'None of them matches the search.' : 'Nothing went wrong.';
  render(byId('moments'), [items.length ? html('ol', {}, ...items) : note(none)]);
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
