// Who is where in a running game, as pins for the map.

/** @type {Record<string, Glyph>} */
const SCENE_GLYPHS = {
  player: { label: 'Player', shape: SHAPES.target, colour: COLOURS.ink },
  hostile: { label: 'Hostile', shape: SHAPES.up, colour: COLOURS.red },
  law: { label: 'Law', shape: SHAPES.square, colour: COLOURS.blue },
  ally: { label: 'Ally', shape: SHAPES.diamond, colour: COLOURS.purple },
  neutral: { label: 'Bystander', shape: SHAPES.dot, colour: COLOURS.grey },
  pending: { label: 'About to spawn', shape: SHAPES.plus, colour: COLOURS.green },
};
const IDLE_GLYPH = { ...SCENE_GLYPHS.hostile, label: 'Hollow: not fighting', hollow: true };
const LYING_GLYPH = { label: 'Item', shape: SHAPES.crate, colour: COLOURS.green, hollow: true };
const TRAIL_S = 60;

/** @param {Npc} npc @returns {Pin} */
function npcPin({ id, archetype, pos, area, state, stance, faction, busy, pending, spawner }) {
  const glyph = SCENE_GLYPHS[pending ? 'pending' : stance] ?? SCENE_GLYPHS.neutral;
  const hollow = !pending && glyph !== SCENE_GLYPHS.neutral && state !== 'combat';
  const title = dotted(
    archetype,
    faction,
    pending ? 'about to spawn' : state,
    busy && 'against another NPC',
    `from ${spawner ?? 'the game'}`,
    area,
  );
  return { id: `npc ${id}`, pos, glyph: { ...glyph, hollow }, title };
}

/** @param {Item} item @returns {Pin} */
function itemPin({ id, name, pos, area, pending, player }) {
  const title = dotted(
    name,
    player ? `for ${player}` : "the game's own",
    pending && 'about to be placed',
    area,
  );
  return { id: `item ${id}`, pos, glyph: LYING_GLYPH, title, attributes: { 'data-item': 'lying' } };
}

/** @param {Recording} recording @param {string} player @returns {MapView} */
function sceneView({ setup, scene, samples }, player) {
  const players = scene?.players ?? [];
  const items = (scene?.items ?? []).map(itemPin);
  const now = scene?.time ?? 0;
  const playerPins = players.map(({ id, pos, area, state, notoriety }) => ({
    pos,
    glyph: state === 'dead' ? DEATH_GLYPH : SCENE_GLYPHS.player,
    id: `player ${id}`,
    name: id,
    title: dotted(id, state, notoriety > 0 && `notoriety ${notoriety}`, area),
  }));
  const owners = new Map(scene?.turf.map(({ region, owner }) => [region, owner]));
  const regions = setup.regions.map((region) => ({ ...region, owner: owners.get(region.name) }));
  return {
    setup: scene ? { ...setup, regions } : setup,
    pins: [...items, ...(scene?.npcs ?? []).map(npcPin), ...playerPins],
    legend: [...Object.values(SCENE_GLYPHS), IDLE_GLYPH, ...glyphsOf(items)],
    trail: samplesIn(samples.get(player) ?? [], [now - TRAIL_S, now]),
    center: players.find(({ id }) => id === player)?.pos,
  };
}

/** Where an encounter took place. @param {Recording} recording @param {string} player @param {Encounter} encounter @returns {MapView} */
function encounterView({ setups, marks, samples }, player, encounter) {
  const span = spanOf(encounter);
  const deaths = [...marks.values()].flatMap(({ kind, time, pos, label }) =>
    kind === 'death' && pos && isWithin(time, span)
      ? { pos, glyph: DEATH_GLYPH, title: label }
      : [],
  );
  const items = itemMarkPins([...marks.values()], withContext(span));
  return {
    setup: setups.withTurfAt(encounter.began, [...marks.values()]),
    pins: [...items, ...deaths],
    legend: [DEATH_GLYPH, ...glyphsOf(items)],
    trail: samplesIn(samples.get(player) ?? [], span),
    center: encounter.pos,
    ringed: encounter.pos,
  };
}
