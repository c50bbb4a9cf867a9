// A navigation mesh, painted beneath a map. It may have too many polygons for SVG.

/** @typedef {{left: number, right: number, low: number, high: number}} Bounds in game units */
/** @typedef {{corners: [number, number][], bounds: Bounds, height: number}} Floor one polygon */

const MESH_HEADER_BYTES = 16;
/** From the lowest floors to the highest. All are faint, so that pins and names stand out. */
const FLOOR_COLOURS = [0, 0.33, 0.66, 1].map((share) => tint('var(--top-floor)', share));
const OFF_MESH_COLOUR = 'var(--off-mesh)';
/** Heights that differ by less share a colour. */
const STOREY_M = 2.5;
/** With more polygons than this in sight, a picture of the whole mesh is shown in their place. */
const PAINTED_FLOORS_MAX = 6000;
const OVERVIEW_PX = 2048;
/** A path takes more than twice as long to fill when it has twice the polygons. */
const FLOORS_IN_A_PATH = 256;

/** @param {[number, number][]} points @returns {Bounds} */
function boundsOf(points) {
  const bounds = { left: Infinity, right: -Infinity, low: Infinity, high: -Infinity };
  for (const [u, v] of points) {
    bounds.left = Math.min(bounds.left, u);
    bounds.right = Math.max(bounds.right, u);
    bounds.low = Math.min(bounds.low, v);
    bounds.high = Math.max(bounds.high, v);
  }
  return bounds;
}

/** @param {Bounds} a @param {Bounds} b */
function overlap(a, b) {
  return a.left <= b.right && b.left <= a.right && a.low <= b.high && b.low <= a.high;
}

/** Polygons of opposite windings would cancel where they overlap. @param {[number, number][]} corners */
function anticlockwise(corners) {
  const twiceArea = corners.reduce((sum, [u, v], i) => {
    const [nextU, nextV] = corners[(i + 1) % corners.length];
    return sum + u * nextV - nextU * v;
  }, 0);
  return twiceArea < 0 ? corners.reverse() : corners;
}

/** director-protocol(7) has the format. @param {ArrayBuffer} encoded @param {Setup} setup @returns {Floor[]} */
function decodeFloors(encoded, setup) {
  const data = new DataView(encoded);
  const word = (/** @type {number} */ offset) => data.getUint32(offset, true);
  const coordinate = (/** @type {number} */ vertex, /** @type {number} */ axis) =>
    data.getFloat64(MESH_HEADER_BYTES + 24 * vertex + 8 * axis, true);
  const [up, north] = setup.up_axis === 'y' ? [1, 2] : [2, 1];
  let offset = MESH_HEADER_BYTES + 24 * word(8);
  return Array.from({ length: word(12) }, () => {
    /** @type {[number, number][]} */
    const corners = [];
    const count = word(offset);
    let height = 0;
    for (offset += 4; corners.length < count; offset += 4) {
      corners.push([coordinate(word(offset), 0), coordinate(word(offset), north)]);
      height += coordinate(word(offset), up) / count;
    }
    return { corners: anticlockwise(corners), bounds: boundsOf(corners), height };
  });
}

/** @param {CanvasRenderingContext2D} context @param {Floor[][]} storeys @param {Bounds} sight @param {number} pixelsPerUnit */
function paintStoreys(context, storeys, sight, pixelsPerUnit) {
  storeys.forEach((floors, storey) => {
    context.fillStyle = paintOf(FLOOR_COLOURS[storey]);
    for (let first = 0; first < floors.length; first += FLOORS_IN_A_PATH) {
      context.beginPath();
      for (const { corners } of floors.slice(first, first + FLOORS_IN_A_PATH))
        corners.forEach(([u, v], i) =>
          context[i ? 'lineTo' : 'moveTo'](
            (u - sight.left) * pixelsPerUnit,
            (sight.high - v) * pixelsPerUnit,
          ),
        );
      // Smoothing leaves a hairline between neighbours in different paths; a second coat hides it.
      context.fill();
      context.fill();
    }
  });
}

class MeshPicture {
  /** @param {ArrayBuffer} encoded @param {Setup} setup */
  constructor(encoded, setup) {
    const floors = decodeFloors(encoded, setup);
    const lowest = floors.reduce((least, { height }) => Math.min(least, height), Infinity);
    const highest = floors.reduce((most, { height }) => Math.max(most, height), -Infinity);
    const step = Math.max(
      STOREY_M * setup.units_per_meter,
      (highest - lowest) / (FLOOR_COLOURS.length - 0.01),
    );
    this.storeys = FLOOR_COLOURS.map((_, storey) =>
      floors.filter(({ height }) => Math.floor((height - lowest) / step) === storey),
    );
    this.bounds = boundsOf(floors.flatMap(({ corners }) => corners));
    /** @type {HTMLCanvasElement | undefined} */
    this.overview = undefined;
  }

  paintOverview() {
    const { left, right, low, high } = this.bounds;
    const pixelsPerUnit = OVERVIEW_PX / Math.max(right - left, high - low);
    const canvas = document.createElement('canvas');
    canvas.width = Math.max(1, Math.round((right - left) * pixelsPerUnit));
    canvas.height = Math.max(1, Math.round((high - low) * pixelsPerUnit));
    const context = canvas.getContext('2d');
    if (context) paintStoreys(context, this.storeys, this.bounds, pixelsPerUnit);
    return canvas;
  }

  /** @param {CanvasRenderingContext2D} context @param {Bounds} sight @param {number} pixelsPerUnit */
  paint(context, sight, pixelsPerUnit) {
    const seen = this.storeys.map((floors) => floors.filter((each) => overlap(each.bounds, sight)));
    if (seen.reduce((count, floors) => count + floors.length, 0) <= PAINTED_FLOORS_MAX) {
      paintStoreys(context, seen, sight, pixelsPerUnit);
      return;
    }
    const { left, right, low, high } = this.bounds;
    context.imageSmoothingQuality = 'medium';
    context.drawImage(
      (this.overview ??= this.paintOverview()),
      (left - sight.left) * pixelsPerUnit,
      (sight.high - high) * pixelsPerUnit,
      (right - left) * pixelsPerUnit,
      (high - low) * pixelsPerUnit,
    );
  }
}

class MeshLayer {
  canvas = document.createElement('canvas');
  /** @type {MeshPicture | undefined} */
  picture = undefined;
  /** What the picture is of, and what the canvas shows, so that neither is made twice. */
  loaded = '';
  painted = '';

  /** @param {(digest: string) => Promise<ArrayBuffer | undefined>} load @param {() => void} onLoad */
  constructor(load, onLoad) {
    this.load = load;
    this.onLoad = onLoad;
  }

  /** After a change of theme. */
  forgetPaint() {
    this.painted = 'in another theme';
    if (this.picture) this.picture.overview = undefined;
  }

  /** @param {Setup} setup */
  async use(setup) {
    const wanted = setup.mesh ? `${setup.mesh.digest} ${setup.up_axis}` : '';
    if (wanted === this.loaded) return;
    this.loaded = wanted;
    this.picture = undefined;
    if (!setup.mesh) return;
    try {
      const encoded = await this.load(setup.mesh.digest);
      if (!encoded || wanted !== this.loaded) return;
      this.picture = new MeshPicture(encoded, setup);
      this.onLoad();
    } catch {
      if (wanted === this.loaded) this.loaded = ''; // so that the next drawing tries again
    }
  }

  /** @param {{u: number, v: number, width: number, height: number, pixelsPerUnit: number}} camera */
  paint(camera) {
    const { canvas, picture } = this;
    const wanted = picture ? JSON.stringify([this.loaded, camera, devicePixelRatio]) : '';
    canvas.hidden = !picture;
    if (wanted === this.painted) return;
    this.painted = wanted;
    const context = canvas.getContext('2d');
    if (!picture || !context) return;
    const { u, v, width, height, pixelsPerUnit } = camera;
    const [across, up] = [width / pixelsPerUnit / 2, height / pixelsPerUnit / 2];
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    context.fillStyle = paintOf(OFF_MESH_COLOUR);
    context.fillRect(0, 0, canvas.width, canvas.height);
    const sight = { left: u - across, right: u + across, low: v - up, high: v + up };
    picture.paint(context, sight, pixelsPerUnit * devicePixelRatio);
  }
}
