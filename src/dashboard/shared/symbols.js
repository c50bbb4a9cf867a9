// Each meaning has a shape or a texture of its own, so that colour is never needed to tell it.

/** Each is set for both themes in page.css. A canvas needs them through `paintOf`. */
const COLOURS = {
  ink: 'var(--ink)',
  grey: 'var(--grey)',
  blue: 'var(--mark-blue)',
  sky: 'var(--mark-sky)',
  green: 'var(--mark-green)',
  orange: 'var(--mark-orange)',
  red: 'var(--mark-red)',
  purple: 'var(--mark-purple)',
  card: 'var(--card)',
};
const DARK_THEME = matchMedia('screen and (prefers-color-scheme: dark)');

/** @type {Map<string, string>} */
const PAINTS = new Map();

/** A CSS colour as a canvas takes it, in the theme of the moment. @param {string} colour */
function paintOf(colour) {
  const key = `${DARK_THEME.matches} ${colour}`;
  if (!PAINTS.has(key)) {
    const probe = document.body.appendChild(html('span', { hidden: true }));
    probe.style.color = colour;
    PAINTS.set(key, getComputedStyle(probe).color);
    probe.remove();
  }
  return PAINTS.get(key) ?? colour;
}

/** Paths about the origin, some 12 pixels across. */
const SHAPES = {
  circle: 'M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0',
  dot: 'M-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0',
  target: 'M-6.5 0a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M-3 0a3 3 0 1 1 6 0a3 3 0 1 1-6 0',
  square: 'M-4-4h8v8h-8z',
  crate: 'M-5-2l2.5-3h5l2.5 3v6h-10z',
  diamond: 'M0-6L6 0L0 6L-6 0z',
  up: 'M0-6L5.5 4h-11z',
  down: 'M0 5L5-4h-10z',
  cross: 'M-6-4l2-2 4 4 4-4 2 2-4 4 4 4-2 2-4-4-4 4-2-2 4-4z',
  plus: 'M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z',
  bang: 'M-2-7h4l-.7 8h-2.6zM-1.7 3h3.4v3.4h-3.4z',
  dash: 'M-6-1.5h12v3h-12z',
  bars: 'M-6-5h2.5v10h-2.5zM-1.25-5h2.5v10h-2.5zM3.5-5h2.5v10h-2.5z',
  flag: 'M-1-7h1.5L8-3.5 .5 0v7H-1z',
  tick: 'M-6 0l2-2 2.5 2.5 5.5-5.5 2 2-7.5 7.5z',
};

/** @typedef {{label: string, shape: string, colour: string, hollow?: boolean}} Glyph */

/** @type {Map<string, Glyph>} */
const MARK_GLYPHS = new Map([
  ['wave', { label: 'Wave', shape: SHAPES.down, colour: COLOURS.blue }],
  ['override', { label: 'Override', shape: SHAPES.square, colour: COLOURS.purple, hollow: true }],
  ['reload', { label: 'Config reloaded', shape: SHAPES.diamond, colour: COLOURS.green }],
  ['reload_failed', { label: 'Reload failed', shape: SHAPES.bang, colour: COLOURS.red }],
  ['level', { label: 'Level began', shape: SHAPES.flag, colour: COLOURS.grey }],
  ['turf', { label: 'Turf changed hands', shape: SHAPES.bars, colour: COLOURS.orange }],
  ['began', { label: 'Scene began', shape: SHAPES.circle, colour: COLOURS.purple, hollow: true }],
  ['allies', { label: 'Allies sent', shape: SHAPES.plus, colour: COLOURS.green }],
  ['outcome', { label: 'Encounter ended', shape: SHAPES.tick, colour: COLOURS.purple }],
  ['death', { label: 'Death', shape: SHAPES.cross, colour: COLOURS.ink }],
]);

/** What can become of an item. @type {Map<string, Glyph>} */
const ITEM_GLYPHS = new Map([
  [
    'item_placed',
    { label: 'Item placed', shape: SHAPES.crate, colour: COLOURS.green, hollow: true },
  ],
  ['item_picked_up', { label: 'Picked up', shape: SHAPES.crate, colour: COLOURS.green }],
  ['item_removed', { label: 'Gone unused', shape: SHAPES.dash, colour: COLOURS.orange }],
  ['item_failed', { label: 'Not placed', shape: SHAPES.bang, colour: COLOURS.orange }],
]);

/** @type {Record<WindowKind, Glyph>} */
const WINDOW_GLYPHS = {
  well_paced: { label: 'Well paced', shape: SHAPES.tick, colour: COLOURS.blue },
  flood: { label: 'Too hard', shape: SHAPES.up, colour: COLOURS.red },
  trickle: { label: 'Too quiet', shape: SHAPES.dash, colour: COLOURS.grey },
  relentless: { label: 'No rest', shape: SHAPES.bars, colour: COLOURS.purple },
};

/** @param {Glyph} glyph @param {number} x @param {number} y @param {Attributes} [more] @param {string} [title] */
function drawGlyph({ shape, colour, hollow }, x, y, more = {}, title = '') {
  const paint = hollow
    ? { fill: COLOURS.card, stroke: colour, 'stroke-width': 1.5 }
    : { fill: colour, stroke: COLOURS.card, 'stroke-width': 1.5, 'paint-order': 'stroke' };
  return svg(
    'path',
    { d: shape, transform: `translate(${figure(x)} ${figure(y)})`, ...paint, ...more },
    Boolean(title) && svg('title', {}, title),
  );
}

/** @param {number} width @param {Child[]} children drawn about the origin */
function icon(width, ...children) {
  const viewBox = `${-width / 2} -8 ${width} 16`;
  return svg(
    'svg',
    { class: 'icon', width, height: 16, viewBox, 'aria-hidden': 'true' },
    ...children,
  );
}

/** @param {Glyph} glyph @param {string} [label] */
function glyphLabel(glyph, label = glyph.label) {
  return html('span', { class: 'labelled' }, icon(16, drawGlyph(glyph, 0, 0)), label);
}

const TILE_PX = 8;

/** Paths on a tile: none, rising lines, dots, a grid, and falling lines. */
const TEXTURES = [
  '',
  'M-1 1l2-2M0 8l8-8M7 9l2-2',
  'M1.5 2h1.5M5.5 6h1.5',
  'M0 4h8M4 0v8',
  'M-1 7l2 2M0 0l8 8M7-1l2 2',
];

/** @param {string} colour @param {number} share of the colour; the rest is the card's */
function tint(colour, share) {
  return `color-mix(in srgb, ${colour} ${percent(share)}, ${COLOURS.card})`;
}

/** A tile of a texture, as a canvas. @param {string} texture @param {string} colour @param {number} ratio */
function paintTile(texture, colour, ratio) {
  const tile = document.createElement('canvas');
  tile.width = tile.height = Math.round(TILE_PX * ratio);
  const context = /** @type {CanvasRenderingContext2D} */ (tile.getContext('2d'));
  context.scale(tile.width / TILE_PX, tile.width / TILE_PX);
  context.fillStyle = paintOf(tint(colour, texture ? 0.2 : 0.55));
  context.fillRect(0, 0, TILE_PX, TILE_PX);
  context.strokeStyle = paintOf(colour);
  context.lineWidth = 1.2;
  context.stroke(new Path2D(texture));
  return tile;
}
