// Draws what is on a map.

/** @typedef {{at: (pos: Position) => [number, number], pixelsPerUnit: number, width: number, height: number}} Projection */

/** @param {Position[]} positions @param {Projection} projection */
function pathThrough(positions, { at }) {
  return positions.map((pos, i) => (i ? 'L' : 'M') + at(pos).map(figure).join(' ')).join('');
}

/** A respawn is no journey. @param {Sample[]} samples @param {Projection} projection */
function trailPath(samples, { at }) {
  const move = (/** @type {number} */ i) => (i && samples[i - 1].state !== 'dead' ? 'L' : 'M');
  return samples.map(({ pos }, i) => move(i) + at(pos).map(figure).join(' ')).join('');
}

/** It is moved in from the edge, if what it names is in sight. @param {string} text @param {number} x @param {number} y @param {Projection} projection */
function mapLabel(text, x, y, { width }) {
  const half_px = (text.length * LETTER_PX) / 2;
  const within = x > 0 && x < width ? clamp(x, half_px, width - half_px) : x;
  return svg('text', { x: figure(within), y: figure(y), class: 'name' }, text);
}

/** @param {string} name @param {Position} center @param {number} radius @param {Projection} projection */
function drawDisc(name, center, radius, projection) {
  const [x, y] = projection.at(center);
  const r = Math.max(4, radius * projection.pixelsPerUnit);
  return [
    svg('circle', { cx: figure(x), cy: figure(y), r: figure(r) }),
    mapLabel(name, x, y - Math.max(r + 5, 16), projection),
  ];
}

/** @param {string} name @param {Position[]} polygon @param {Projection} projection */
function drawPolygon(name, polygon, projection) {
  if (!polygon.length) return [];
  const corners = polygon.map(projection.at);
  const middle = corners.reduce((sum, [x]) => sum + x, 0) / corners.length;
  const top = Math.min(...corners.map(([, y]) => y));
  return [
    svg('path', { d: `${pathThrough(polygon, projection)}z` }),
    mapLabel(name, middle, top - 5, projection),
  ];
}

/** @param {Region} region @param {Projection} projection */
function drawRegion({ name, tags, owner, center, radius = 0, polygon = [] }, projection) {
  const label = owner ? `${name} (${owner})` : name;
  const drawing = center
    ? drawDisc(label, center, radius, projection)
    : drawPolygon(label, polygon, projection);
  return svg('g', { class: 'region' }, ...drawing, svg('title', {}, dotted(name, ...tags)));
}

/** @param {Setup['sites'][0]} site @param {Projection} projection */
function drawSite({ name, pos, radius, key }, projection) {
  return svg(
    'g',
    { class: 'site' },
    ...drawDisc(name, pos, radius, projection),
    svg('title', {}, key),
  );
}

/** @param {Pin[]} pins @param {Projection} projection */
function drawPins(pins, projection) {
  const { at, width, height } = projection;
  const placed = pins
    .map((pin) => ({ ...pin, x: at(pin.pos)[0], y: at(pin.pos)[1] }))
    .filter(({ x, y }) => x > -10 && y > -10 && x < width + 10 && y < height + 10);
  /** Those who stand together share a label. @type {{x: number, y: number, names: string[]}[]} */
  const labels = [];
  for (const { x, y, name } of placed) {
    if (!name) continue;
    const near = labels.find((label) => Math.abs(label.x - x) < 40 && Math.abs(label.y - y) < 16);
    if (near) near.names.push(shortened(name));
    else labels.push({ x, y, names: [shortened(name)] });
  }
  return [
    ...placed.map(({ glyph, x, y, id, attributes, title }) =>
      drawGlyph(
        glyph,
        x,
        y,
        { 'data-key': id ?? title, tabindex: -1, role: 'img', ...attributes },
        title,
      ),
    ),
    ...labels.map(({ x, y, names }) => mapLabel(names.join(', '), x, y + 21, projection)),
  ];
}

/** Where items were placed or ended within a span. An item's end is drawn over its placing. @param {Mark[]} marks @param {Span} span @returns {Pin[]} */
function itemMarkPins(marks, span) {
  return marks.flatMap(({ kind, time, pos, label }) => {
    const glyph = ITEM_GLYPHS.get(kind);
    return glyph && pos && isWithin(time, span)
      ? { pos, glyph, title: dotted(label, clock(time)), attributes: { 'data-item': kind } }
      : [];
  });
}

/** @param {Pin[]} pins */
function glyphsOf(pins) {
  return [...new Set(pins.map(({ glyph }) => glyph))];
}

/** A sight, about what is picked. @param {number} x @param {number} y @param {number} r */
function drawRing(x, y, r) {
  const [cx, cy, tick] = [figure(x), figure(y), r / 2];
  const ticks = `M${cx} ${cy}m${-r} 0h${-tick}M${cx} ${cy}m${r} 0h${tick}M${cx} ${cy}m0 ${-r}v${-tick}M${cx} ${cy}m0 ${r}v${tick}`;
  return svg('g', { class: 'ring' }, svg('circle', { cx, cy, r }), svg('path', { d: ticks }));
}

/** @param {MapView} view @param {MeshLayer['picture']} mesh */
function mapLegend({ legend, ringed }, mesh) {
  const entry = (/** @type {SVGElement} */ drawing, /** @type {string} */ label) =>
    html('span', { class: 'labelled' }, icon(16, drawing), label);
  return [
    ...legend.map((glyph) => glyphLabel(glyph)),
    entry(svg('path', { class: 'trail', d: 'M-8 0h16' }), 'Path'),
    mesh && entry(svg('path', { fill: OFF_MESH_COLOUR, d: 'M-6-6h12v12h-12z' }), 'Off the mesh'),
    mesh?.storeys.slice(1).some((floors) => floors.length) &&
      entry(svg('path', { fill: FLOOR_COLOURS.at(-1), d: 'M-6-6h12v12h-12z' }), 'Higher ground'),
    ringed && entry(drawRing(0, 0, 5), 'Picked'),
  ];
}

/** A bar of a round length, and which way the axes run. @param {Setup} setup @param {Projection} projection */
function drawScale(setup, { pixelsPerUnit, width, height }) {
  const pixelsPerMeter = pixelsPerUnit * setup.units_per_meter;
  const power = 10 ** Math.floor(Math.log10(90 / pixelsPerMeter));
  const length_m = power * ([5, 2].find((step) => step * power * pixelsPerMeter <= 90) ?? 1);
  return svg(
    'g',
    { class: 'scale' },
    svg('path', { d: `M10 ${height - 14}v5h${figure(length_m * pixelsPerMeter)}v-5` }),
    svg('text', { x: 15, y: height - 14 }, `${Number(length_m.toPrecision(1))} m`),
    svg(
      'text',
      { x: width - 8, y: height - 9, 'text-anchor': 'end' },
      `x →  ${setup.up_axis === 'y' ? 'z' : 'y'} ↑`,
    ),
  );
}

/** @param {MapView} view @param {Projection} projection */
function drawMap({ setup, pins, trail, ringed }, projection) {
  const roads = setup.roads.map(({ from, to }) => pathThrough([from, to], projection));
  const regions = svg('g', {}, ...setup.regions.map((region) => drawRegion(region, projection)));
  const sites = svg('g', {}, ...setup.sites.map((site) => drawSite(site, projection)));
  // The names of places are moved in front of the pins, which may be many.
  const regionNames = svg('g', {}, ...regions.querySelectorAll('text'));
  const siteNames = svg('g', { class: 'site' }, ...sites.querySelectorAll('text'));
  return [
    regions,
    svg('path', { class: 'road', d: roads.join('') }),
    sites,
    svg('path', { class: 'trail', d: trailPath(trail, projection) }),
    svg('g', { class: 'pins' }, ...drawPins(pins, projection)),
    svg('g', {}, ringed && drawRing(...projection.at(ringed), 13)),
    regionNames,
    siteNames,
    drawScale(setup, projection),
  ];
}
