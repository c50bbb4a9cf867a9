// The player's notoriety, their level on each track of it, and who holds each region.

/** @param {Recording} recording @param {string} player */
function notorietyLabel({ setup, scene }, player) {
  const level = scene?.players.find(({ id }) => id === player)?.notoriety;
  return (
    level !== undefined &&
    setup.notoriety_levels > 0 &&
    html(
      'span',
      { class: 'labelled', id: 'notoriety' },
      'Notoriety ',
      html('b', {}, `${level} of ${setup.notoriety_levels}`),
    )
  );
}

/** @param {Recording} recording @param {string} player */
function showFactions({ scene }, player) {
  const tracks = scene?.players.find(({ id }) => id === player)?.tracks ?? [];
  const levels = (tracks.length > 1 ? tracks : []).map(({ name, level }) =>
    html('li', {}, level ? `Wanted by ${name}, at level ${level}` : `Not wanted by ${name}`),
  );
  const turf = (scene?.turf ?? []).map(({ region, owner }) =>
    html('li', {}, `${region} is held by ${owner}`),
  );
  byId('factions').hidden = !levels.length && !turf.length;
  render(byId('tracks'), levels);
  render(byId('turf'), turf);
}
