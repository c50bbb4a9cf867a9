// What the spawners sent lately, and what holds each back now.

const GRANTS_SHOWN = 3;
/** A refusal that has not been repeated for this long no longer holds. */
const STANDING_S = 2;

/** @param {Verdict} verdict */
function verdictKey({ spawner, group, subject, first_time, encounter }) {
  return JSON.stringify([spawner, group, subject, first_time, encounter ?? '']);
}

/** @param {Consideration} consideration */
function considerationItem({ option, input, name, equals, value, rank, weight, key }) {
  const read = `${input}${name ? ` "${name}"` : ''}${equals ? ` equals "${equals}"` : ''}`;
  const ranked = rank !== 0 && `ranked ${rank > 0 ? 'up' : 'down'} by ${Math.abs(rank)}`;
  const effect = weight > 0 ? dotted(ranked, `× ${Number(weight.toPrecision(2))}`) : 'ruled out';
  return html(
    'li',
    {},
    `${option}: ${effect}, as ${read} is ${Number(value.toPrecision(3))} `,
    configKey(key),
  );
}

/** Tracks share a spawner and a subject, and only the config key tells them apart. @param {Verdict} verdict @param {Setup} setup */
function verdictTitle({ spawner, subject, key }, { tracks = [] }) {
  const track = tracks.find(({ name }) => `${key}.`.includes(`.tracks.${name}.`));
  return dotted(spawner, track?.name, subject);
}

/** @param {Verdict} verdict @param {string} title @param {string} key */
function verdictItem(verdict, title, key) {
  const { granted, message, threat_asked, threat_given } = verdict;
  const threat =
    granted &&
    threat_asked > 0 &&
    ` Threat ${figure(threat_given)}, of ${figure(threat_asked)} wanted.`;
  const weighed = (verdict.considerations ?? []).filter(({ option }) => option !== 'place');
  return html(
    'li',
    { 'data-key': key },
    html('time', {}, granted ? clock(verdict.time) : `since ${clock(verdict.first_time)}`),
    html('b', {}, title),
    html('p', {}, sentence(message), threat, ' ', configKey(verdict.key)),
    weighed.length > 0 &&
      html(
        'details',
        {},
        html('summary', {}, 'What was weighed'),
        html('ul', {}, ...weighed.map(considerationItem)),
      ),
  );
}

/** @param {Recording} recording @param {string} player */
function showVerdicts({ scene, grants, setup }, player) {
  const group = scene?.players.find(({ id }) => id === player)?.group;
  // A group's id changes as players meet and part, so only those of other live groups are left out.
  const others = new Set(
    scene?.players.map((each) => each.group).filter((id) => group && id !== group),
  );
  const concerns = (/** @type {Verdict} */ verdict) => !others.has(verdict.group);
  const sent = [...grants.values()]
    .filter(concerns)
    .sort((a, b) => b.time - a.time)
    .slice(0, GRANTS_SHOWN);
  const standing = new Map(
    scene?.verdicts
      .filter(
        (verdict) =>
          !verdict.granted && concerns(verdict) && scene.time - verdict.time < STANDING_S,
      )
      .map((verdict) => [verdictTitle(verdict, setup), verdict]),
  );
  const held = [...standing].sort(([a], [b]) => a.localeCompare(b));
  const orElse = (/** @type {HTMLElement[]} */ items, /** @type {string} */ text) =>
    items.length ? items : [html('li', { class: 'note' }, text)];
  render(
    byId('sent'),
    orElse(
      sent.map((verdict) =>
        verdictItem(verdict, verdictTitle(verdict, setup), verdictKey(verdict)),
      ),
      'Nothing yet, apart from the crowd.',
    ),
  );
  render(
    byId('held'),
    orElse(
      held.map(([title, verdict]) => verdictItem(verdict, title, title)),
      'Nothing.',
    ),
  );
}
