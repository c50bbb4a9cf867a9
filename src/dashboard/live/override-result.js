// Says what has come of an override, by what the world has done since it was sent.

/** @param {Override} override */
function overrideWords({ action, player, spawner, phase, name, track, value, begun }) {
  const words = new Map([
    ['suspend', 'Spawning stopped'],
    ['suspend_attacks', 'Attacks held back'],
    ['resume', 'Spawning resumed'],
    ['set_phase', `Phase ${begun ? 'held at' : 'set to'} ${phase}`],
    ['set_notoriety', `Notoriety${track ? ` with ${track}` : ''} set to ${value}`],
    ['set_difficulty', `Difficulty set to ${value}`],
    ['set_story', 'A drawn story tried'],
    ['start_encounter', `Encounter ${name}`],
  ]);
  return `${words.get(action) ?? action}${player ? ` for ${player}` : ''}${spawner ? ` (${spawner})` : ''}`;
}

/** What tells an override from others, and so what a cancel names. @param {Override} override */
function overrideIdentity({ action, player, spawner, track, name, phase }) {
  return { cancels: action, player, spawner, track, name, phase };
}

/** @param {Override[]} overrides @param {Override} like */
function findOverride(overrides, like) {
  const identity = JSON.stringify(overrideIdentity(like));
  return overrides.find((each) => JSON.stringify(overrideIdentity(each)) === identity);
}

/** @typedef {{words: Child[], isFinal: boolean}} Result */

class SentOverride {
  /** @type {Result | undefined} */
  final = undefined;

  /** @param {Override} override @param {Recording} recording */
  constructor(override, recording) {
    this.override = override;
    this.grantsBefore = new Set(recording.grants.keys());
    this.refusalBefore = recording.refusals.get(override.name ?? '')?.time;
    this.epoch = recording.scene?.epoch;
    /** A scene tells of the override once the world has had this many frames. */
    this.frames = Infinity;
  }

  /** @param {Scene} world as it was just after the override came */
  arrived({ frames, overrides }) {
    this.frames = frames + Number(findOverride(overrides, this.override)?.begun === false);
  }

  /** @param {Recording} recording @param {Scene} scene */
  words(recording, scene) {
    const result = this.final ?? this.result(recording, scene);
    if (result.isFinal) this.final = result;
    return result.words;
  }

  /** @param {Recording} recording @param {Scene} scene @returns {Result} */
  result(recording, scene) {
    const { override } = this;
    const what = overrideWords(override);
    const listed = findOverride(scene.overrides, override);
    if (scene.epoch !== this.epoch)
      return { words: [`Ended, as the world was opened anew: ${what}.`], isFinal: true };
    if (scene.frames < this.frames || listed?.begun === false)
      return { words: [`Queued until the game's next frame: ${what}.`], isFinal: false };
    if (override.action === 'start_encounter') return this.encounterResult(recording, scene);
    if (listed?.left_s) return { words: [`In force: ${what}.`], isFinal: false };
    return { words: [this.onceWords(scene)], isFinal: true };
  }

  /** @param {Scene} scene */
  onceWords({ time, players }) {
    const { action, player, track } = this.override;
    const reached = players.filter(({ id }) => !player || id === player);
    const facts = reached.map(({ id, phase, notoriety, tracks }) =>
      action === 'set_phase'
        ? `${id} was in the phase ${phase}`
        : `${id} had notoriety ${tracks.find(({ name }) => name === track)?.level ?? notoriety}`,
    );
    if (action === 'set_phase' || action === 'set_notoriety')
      return `Done. At ${clock(time)}, ${facts.join(', ') || 'no player was there'}.`;
    return `${action === 'resume' ? 'Done' : 'Ended'}: ${overrideWords(this.override)}.`;
  }

  /** @param {Recording} recording @param {Scene} scene @returns {Result} */
  encounterResult({ grants, refusals }, scene) {
    const { name = '' } = this.override;
    const waits = Boolean(findOverride(scene.waiting, this.override));
    const [, grant] =
      [...grants].find(([key, { subject }]) => subject === name && !this.grantsBefore.has(key)) ??
      [];
    if (grant && !waits) {
      const npcs = counted(grant.spawned + grant.recruited, 'NPC');
      return { words: [`Started at ${clock(grant.time)}: ${name}, with ${npcs}.`], isFinal: true };
    }
    const refusal = refusals.get(name);
    if (refusal && refusal.time !== this.refusalBefore && (waits || !this.refusal))
      this.refusal = refusal;
    const why = this.refusal
      ? [' ', sentence(this.refusal.message), ' ', configKey(this.refusal.key)]
      : [];
    return {
      words: [`${waits ? 'Not started yet' : 'Never started'}: ${name}.`, ...why],
      isFinal: !waits,
    };
  }
}
