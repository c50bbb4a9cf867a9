// The configs of a play, so that each stretch is drawn by the one that was in force.

/** @template {{name: string}} T @param {T[]} entries the later of two with one name stays */
function onePerName(entries) {
  return [...new Map(entries.map((entry) => [entry.name, entry])).values()];
}

class Setups {
  /** In the order of time. @type {{time: number, setup: Setup}[]} */
  stretches = [];

  /** Of two with one time, the one that is added later holds. @param {number} time @param {Setup} setup */
  add(time, setup) {
    const count = countUpTo(this.stretches, time);
    const replaced = Number(this.stretches[count - 1]?.time === time);
    this.stretches.splice(count - replaced, replaced, { time, setup });
  }

  /** A reload comes after the frame whose time it bears. @param {number} time */
  at(time) {
    return this.stretches[Math.max(0, countUpTo(this.stretches, time - 1e-6) - 1)].setup;
  }

  /** With each region in the hands that held it then. @param {number} time @param {Mark[]} marks @returns {Setup} */
  withTurfAt(time, marks) {
    const setup = this.at(time);
    const since = this.stretches.find((each) => each.setup === setup)?.time ?? -Infinity;
    const changes = marks.filter(
      (mark) => mark.kind === 'turf' && isWithin(mark.time, [since, time]),
    );
    const owners = new Map(changes.map(({ name, owner }) => [name, owner]));
    const held = (/** @type {Region} */ region) => ({
      ...region,
      owner: owners.get(region.name) ?? region.owner,
    });
    return { ...setup, regions: setup.regions.map(held) };
  }

  /** The last, with every spawner and resource that any of them had. @returns {Setup} */
  merged() {
    const all = this.stretches.map(({ setup }) => setup);
    return {
      ...this.at(Infinity),
      spawners: [...new Set(all.flatMap(({ spawners }) => spawners))],
      resources: onePerName(all.flatMap(({ resources }) => resources)),
    };
  }
}
