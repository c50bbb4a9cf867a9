// Changes to a story. Each gives a new story, so that the one before can be gone back to.

/** @typedef {'peaks' | 'rests_s'} CurveName */

const REST_MAX_S = 86400;
const USUAL_REST_S = 45;
const POINTS_ON_A_LINE = 6;

/** Without the dust of binary fractions. @param {number} value */
function tidy(value) {
  return Math.round(value * 1e6) / 1e6;
}

/** The nearest of 1, 2, 5, 10 and so on that is no smaller. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((step) => step * power >= least) ?? 10);
}

/** @param {Story} [left] @param {Story} [right] */
function isSameStory(left, right) {
  const [a, b] = [left, right].map((story) => story && storyText(story, true));
  return a === b;
}

/** Where it ends, which is where it starts over if it repeats. @param {Story} story */
function storyEnd({ peaks, rests_s }) {
  return Math.max(...[...peaks, ...rests_s].map(([position]) => position));
}

/** @param {Story} story @param {number} position */
function positionWords({ follows }, position) {
  return follows === 'time' ? clock(position) : `${tidy(position)}`;
}

/** A point stays between its neighbours. @param {Story} story @param {CurveName} curve @param {number} index @param {Point} to @returns {Story} */
function withPointMoved(story, curve, index, [position, value]) {
  const points = [...story[curve]];
  const least =
    points[index - 1]?.[0] ?? (story.follows === 'time' ? Math.min(0, points[0][0]) : -Infinity);
  points[index] = [
    tidy(clamp(position, least, points[index + 1]?.[0] ?? Infinity)),
    tidy(clamp(value, 0, curve === 'peaks' ? 1 : REST_MAX_S)),
  ];
  return { ...story, [curve]: points };
}

/** @param {Story} story @param {CurveName} curve @param {Point} point @returns {[Story, number]} and the point's index */
function withPointAdded(story, curve, point) {
  const points = [...story[curve]];
  const index = points.filter(([position]) => position <= point[0]).length;
  points.splice(index, 0, point);
  return [withPointMoved({ ...story, [curve]: points }, curve, index, point), index];
}

/** @param {Story} story @param {CurveName} curve @param {number} index @returns {Story} */
function withPointRemoved(story, curve, index) {
  const points = story[curve].filter((_, i) => i !== index);
  return points.length ? { ...story, [curve]: points } : story;
}

/** @param {Story} story @param {boolean} hasRests @returns {Story} */
function withRests(story, hasRests) {
  const ends = [...new Set([story.peaks[0][0], storyEnd(story)])];
  return { ...story, rests_s: hasRests ? ends.map((position) => [position, USUAL_REST_S]) : [] };
}

/** As a config has it. An empty list of rests is needed to overrule one that would be inherited. @param {Story} story @param {boolean} namesRests */
function storyText({ follows, peaks, rests_s, repeats }, namesRests) {
  const list = (/** @type {Point[]} */ points) => {
    const gap = (/** @type {number} */ i) => (i % POINTS_ON_A_LINE ? ', ' : ',\n    ');
    return `[${points.map((point, i) => `${i ? gap(i) : ''}[${point.join(', ')}]`).join('')}]`;
  };
  const members = [
    `"follows": ${JSON.stringify(follows)}`,
    `"peaks": ${list(peaks)}`,
    ...(rests_s.length || namesRests ? [`"rests_s": ${list(rests_s)}`] : []),
    `"repeats": ${repeats}`,
  ];
  return `"story": {\n  ${members.join(',\n  ')}\n}`;
}
