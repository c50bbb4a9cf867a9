// Spans of game time, and the samples within them.

const SHORTEST_SPAN_S = 10;

/** @param {{time: number}[]} items in order of time @param {number} time @returns {number} how many are no later */
function countUpTo(items, time) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].time <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** With one more on each side, so that lines reach the edges. @param {Sample[]} samples @param {Span} span */
function samplesIn(samples, [from, to]) {
  return samples.slice(Math.max(0, countUpTo(samples, from) - 1), countUpTo(samples, to) + 1);
}

/** Samples further apart than this have an absence of the player between them. @param {Sample[]} samples */
function absenceAfter(samples) {
  const steps = samples.slice(1).map((sample, i) => sample.time - samples[i].time);
  return Math.max(10, 8 * (steps.sort((a, b) => a - b)[steps.length >> 1] ?? 0));
}

/** @param {Sample[]} samples */
function phaseRuns(samples) {
  const absence_s = absenceAfter(samples);
  /** @type {{name: string, from: number, to: number}[]} */
  const runs = [];
  for (const { phase, time } of samples) {
    const run = runs.at(-1);
    if (run && time - run.to <= absence_s) run.to = time;
    if (run?.to !== time || run.name !== phase) runs.push({ name: phase, from: time, to: time });
  }
  return runs;
}

/** @param {number} time @param {Span} span */
function isWithin(time, [from, to]) {
  return time >= from && time <= to;
}

/** Moves, and if need be shortens, a span so that it lies within `whole`. @param {Span} span @param {Span} whole @returns {Span} */
function confined([from, to], whole) {
  const length_s = Math.max(SHORTEST_SPAN_S, Math.min(to - from, whole[1] - whole[0]));
  const start = Math.max(whole[0], Math.min(from, whole[1] - length_s));
  return [start, start + length_s];
}

/** A span with what led up to it, and what followed. @param {Span} span @returns {Span} */
function withContext([from, to]) {
  const margin_s = Math.max(45, (to - from) / 2);
  return [from - margin_s, to + margin_s];
}

/** @param {Encounter | Fight} encounter @returns {Span} */
function spanOf(encounter) {
  return [encounter.began, encounter.began + encounter.duration_s];
}

/** When the load was highest in a span. @param {Sample[]} samples @param {Span} span */
function hardestTime(samples, span) {
  const within = samplesIn(samples, span).filter(({ time }) => isWithin(time, span));
  return within.sort((a, b) => b.load - a.load).at(0)?.time ?? span[0];
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}
