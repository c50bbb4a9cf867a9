// The player's level on each track of notoriety, and who holds each region.

/** @param {Recording} recording @param {string} player */
function showFactions({ scene }, player) {
  const tracks = scene?.players.find(({ id }) => id === player)?.tracks ?? [];
  const levels = (tracks.length > 1 ? tracks : []).map(({ name, level }) =>
    html('li', {}, `${name}: ${level ? `wanted, at level ${level}` : 'not wanted'}`),
  );
  const turf = (scene?.turf ?? []).map(({ region, owner }) =>
    html('li', {}, `${region} is held by ${owner}`),
  );
  byId('factions').hidden = !levels.length && !turf.length;
  render(byId('tracks'), levels);
  render(byId('turf'), turf);
}
