// The world from above: the mesh, roads, regions and sites, a trail, and pins. It can be dragged and zoomed.

/** @typedef {{pos: Position, glyph: Glyph, title: string, name?: string, id?: string, attributes?: Attributes}} Pin */

/**
 * @typedef {object} MapView
 * @property {Setup} setup
 * @property {Pin[]} pins the last on top
 * @property {Glyph[]} legend
 * @property {Sample[]} trail
 * @property {Position} [center] without one, the map shows everything
 * @property {Position} [ringed]
 */

/** @typedef {{u: number, v: number, across: number}} Camera the middle and the shorter side, in game units */

const MAP_TOOLS = [
  ['near', 'Close up', 'Close up'],
  ['all', 'Whole map', 'Whole map'],
  ['out', '−', 'Zoom out'],
  ['in', '+', 'Zoom in'],
];
const CLOSE_UP_M = 190;
/** @type {Map<string, number[]>} */
const PAN_KEYS = new Map([
  ['ArrowLeft', [40, 0]],
  ['ArrowRight', [-40, 0]],
  ['ArrowUp', [0, 40]],
  ['ArrowDown', [0, -40]],
]);

/** @param {Setup} setup @param {Position} pos @returns {[number, number]} */
function onGround(setup, pos) {
  return [pos.x, setup.up_axis === 'y' ? pos.z : pos.y];
}

/** @param {MapView} view @param {Bounds | undefined} mesh @param {number} width_px @param {number} height_px @returns {Camera} */
function cameraForAll({ setup, pins, trail }, mesh, width_px, height_px) {
  const points = [
    ...[...pins, ...trail, ...setup.sites].map((each) => each.pos),
    ...setup.roads.flatMap((road) => [road.from, road.to]),
    ...setup.regions.flatMap((region) => region.polygon ?? []),
  ].map((pos) => onGround(setup, pos));
  for (const { center, radius = 0 } of setup.regions) {
    if (!center) continue;
    const [u, v] = onGround(setup, center);
    points.push([u - radius, v - radius], [u + radius, v + radius]);
  }
  if (mesh) points.push([mesh.left, mesh.low], [mesh.right, mesh.high]);
  const { left, right, low, high } = boundsOf(points.length ? points : [[0, 0]]);
  const unitsPerPixel = Math.max((right - left) / width_px, (high - low) / height_px);
  const across = Math.max(
    1.25 * unitsPerPixel * Math.min(width_px, height_px),
    CLOSE_UP_M * setup.units_per_meter,
  );
  return { u: (left + right) / 2, v: (low + high) / 2, across };
}

class GroundMap {
  /** @param {HTMLElement} root @param {MeshLayer['load']} loadMesh */
  constructor(root, loadMesh) {
    this.mesh = new MeshLayer(loadMesh, () => this.view && this.show(this.view));
    /** @type {MapView | undefined} */
    this.view = undefined;
    /** Where the user has moved to, if anywhere. @type {Camera | undefined} */
    this.moved = undefined;
    this.showsAll = false;
    this.zoom = 1;
    this.ground = svg('svg', {
      class: 'ground',
      tabindex: 0,
      role: 'group',
      'aria-label': 'Map. Arrow keys move it, and Tab goes to its marks.',
    });
    this.legend = html('div', { class: 'legend key-row' });
    const tools = toolButtons('data-map', MAP_TOOLS);
    root.querySelector('.bar')?.append(tools);
    this.marks = new MapMarks(this.ground);
    const layers = [this.mesh.canvas, this.ground, this.marks.caption];
    root.append(html('div', { class: 'layers' }, ...layers), this.legend);
    onClick(tools, 'data-map', (tool) => this.use(tool));
    this.listenForDrags();
    DARK_THEME.addEventListener('change', () => {
      this.mesh.forgetPaint();
      this.draw();
    });
    this.ground.addEventListener('keydown', (event) => {
      const step = PAN_KEYS.get(event.key);
      if (!step || event.target !== this.ground) return;
      event.preventDefault();
      this.pan(step[0], step[1]);
    });
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(root);
  }

  /** The pointer is captured only once it has moved, so that a click still reaches a mark. */
  listenForDrags() {
    const { ground } = this;
    /** @type {PointerEvent | undefined} */
    let last;
    ground.addEventListener('pointerdown', (event) => (last = event.isPrimary ? event : last));
    ground.addEventListener('pointermove', (event) => {
      if (event.pointerId !== last?.pointerId) return;
      const [right_px, down_px] = [event.clientX - last.clientX, event.clientY - last.clientY];
      const isDragging = last.type === 'pointermove' || Math.hypot(right_px, down_px) >= DRAG_PX;
      if (event.buttons !== 1) last = undefined;
      if (!last || !isDragging) return;
      ground.setPointerCapture(event.pointerId);
      last = event;
      this.pan(right_px, down_px);
    });
  }

  /** @param {string} tool one of MAP_TOOLS */
  use(tool) {
    if (tool === 'in' || tool === 'out') {
      this.zoom = clamp(this.zoom * (tool === 'in' ? 1.6 : 1 / 1.6), 0.01, 100);
    } else {
      this.showsAll = tool === 'all';
      this.moved = undefined;
      this.zoom = 1;
    }
    this.draw();
  }

  /** @param {MapView} view */
  camera(view) {
    const { clientWidth: width, clientHeight: height } = this.ground;
    let camera = this.moved;
    if (!camera && view.center && !this.showsAll) {
      const [u, v] = onGround(view.setup, view.center);
      camera = { u, v, across: CLOSE_UP_M * view.setup.units_per_meter };
    }
    camera ??= cameraForAll(view, this.mesh.picture?.bounds, width, height);
    return {
      ...camera,
      width,
      height,
      pixelsPerUnit: (this.zoom * Math.min(width, height)) / camera.across,
    };
  }

  /** @param {number} right_px @param {number} down_px */
  pan(right_px, down_px) {
    if (!this.view) return;
    const { u, v, across, pixelsPerUnit } = this.camera(this.view);
    this.moved = { u: u - right_px / pixelsPerUnit, v: v + down_px / pixelsPerUnit, across };
    this.draw();
  }

  /** @param {MapView} view */
  show(view) {
    this.view = view;
    this.mesh.use(view.setup);
    render(this.legend, mapLegend(view, this.mesh.picture));
    this.draw();
  }

  draw() {
    const { view } = this;
    if (!view || !this.ground.clientWidth) return;
    const { u, v, width, height, pixelsPerUnit } = this.camera(view);
    this.mesh.paint({ u, v, width, height, pixelsPerUnit });
    /** @type {Projection['at']} */
    const at = (pos) => {
      const [east, north] = onGround(view.setup, pos);
      return [width / 2 + (east - u) * pixelsPerUnit, height / 2 - (north - v) * pixelsPerUnit];
    };
    this.marks.outlast(() =>
      render(this.ground, drawMap(view, { at, pixelsPerUnit, width, height })),
    );
  }
}
