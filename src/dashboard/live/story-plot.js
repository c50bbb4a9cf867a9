// One curve of a story, whose points are moved with a pointer or the keyboard.

const PLOT_PX = { left: GUTTER_PX.left, right: 18, top: 12, bottom: 24 };
const POINT_HELP =
  'Arrow keys move it, further with Shift. Enter adds a point after it, and Delete removes it.';
/** @type {Map<string, Point>} */
const NUDGES = new Map([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, 1]],
  ['ArrowDown', [0, -1]],
]);

/** @typedef {{from: number, to: number, top: number, step: Point}} PlotRange `step` is the least move of a point */
/** @typedef {(point: Point) => Point} Plotter pixels, for a point */

/**
 * @typedef {object} PlotView
 * @property {Story} story
 * @property {Story} saved
 * @property {number} [picked] the index of a point
 * @property {number} [now] the position of the running game
 * @property {(at: Plotter) => Child[]} [overlay]
 */

/** It leaves room after the last point, so that the story can be made longer. @param {PlotView} view @param {CurveName} curve @returns {PlotRange} */
function plotRange({ story, saved }, curve) {
  const isTimed = story.follows === 'time';
  const from = Math.min(
    story.peaks[0][0],
    story.rests_s[0]?.[0] ?? Infinity,
    isTimed ? 0 : Infinity,
  );
  const length = Math.max(storyEnd(story) - from, isTimed ? 300 : 0) || 1;
  const rests_s = [...story.rests_s, ...saved.rests_s].map(([, rest_s]) => rest_s);
  const top = curve === 'peaks' ? 1 : 60 * Math.ceil(Math.max(90, ...rests_s) / 48);
  return {
    from,
    to: from + 1.08 * length,
    top,
    step: [roundStep(length / 250), roundStep(top / 120)],
  };
}

/** A story stays level beyond its ends. @param {Point[]} points @param {PlotRange} range @returns {Point[]} */
function levelledOut(points, { from, to }) {
  return [[from, points[0][1]], ...points, [to, points[points.length - 1][1]]];
}

/** @param {Point[]} points @param {Plotter} at */
function plotPath(points, at) {
  return points.map((point, i) => (i ? 'L' : 'M') + at(point).map(figure).join(' ')).join('');
}

class StoryPlot {
  /** @type {PlotView | undefined} */
  view = undefined;
  /** The range stands still during a drag. @type {{index: number, began: PointerEvent, story: Story, range: PlotRange} | undefined} */
  drag = undefined;

  /** @param {HTMLElement} root @param {CurveName} curve @param {StoryEditor} editor */
  constructor(root, curve, editor) {
    this.curve = curve;
    this.editor = editor;
    const label = curve === 'peaks' ? 'Peak intensity' : 'Rest after a fight';
    this.canvas = svg('svg', { role: 'group', 'aria-label': label });
    root.append(html('h3', {}, label), this.canvas);
    const { canvas } = this;
    canvas.addEventListener('pointerdown', (event) => this.grab(event));
    canvas.addEventListener('pointermove', (event) => this.move(event));
    canvas.addEventListener('lostpointercapture', () => this.release());
    canvas.addEventListener('dblclick', (event) => this.addAt(event));
    canvas.addEventListener('keydown', (event) => this.press(event));
    // Browsers differ on touch-action within an SVG, and a drag must not scroll the page.
    canvas.addEventListener('touchmove', (event) => this.drag && event.preventDefault(), {
      passive: false,
    });
    root.addEventListener('focusin', (event) => {
      const index = this.indexOf(event);
      if (index !== undefined) editor.pick(curve, index);
    });
    new ResizeObserver(() =>
      requestAnimationFrame(() => this.view && this.show(this.view)),
    ).observe(root);
  }

  /** @param {Event} event */
  indexOf({ target }) {
    const index =
      target instanceof Element && target.closest('[data-point]')?.getAttribute('data-point');
    return index ? Number(index) : undefined;
  }

  /** @param {number} index */
  focus(index) {
    const point = this.canvas.querySelector(`[data-point="${index}"]`);
    if (point instanceof SVGElement) point.focus({ preventScroll: true });
  }

  /** @param {PlotRange} range @returns {Point} for each unit of position and of value */
  pixelsPer({ from, to, top }) {
    const { width, height } = this.canvas.getBoundingClientRect();
    return [
      (width - PLOT_PX.left - PLOT_PX.right) / (to - from),
      (height - PLOT_PX.top - PLOT_PX.bottom) / top,
    ];
  }

  /** @param {PointerEvent} began */
  grab(began) {
    const index = this.indexOf(began);
    if (index === undefined || began.button !== 0 || !this.view || this.drag) return;
    this.drag = { index, began, story: this.view.story, range: plotRange(this.view, this.curve) };
    /** @type {Element} */ (began.target).setPointerCapture(began.pointerId);
    this.focus(index);
  }

  /** @param {PointerEvent} event */
  move({ pointerId, clientX, clientY }) {
    if (pointerId !== this.drag?.began.pointerId) return;
    const { index, began, story, range } = this.drag;
    const moved_px = [clientX - began.clientX, began.clientY - clientY];
    const [position, value] = story[this.curve][index].map((start, axis) => {
      const steps = Math.round(moved_px[axis] / this.pixelsPer(range)[axis] / range.step[axis]);
      return start + steps * range.step[axis];
    });
    const to = /** @type {Point} */ ([Math.min(position, range.to), Math.min(value, range.top)]);
    this.editor.change(withPointMoved(story, this.curve, index, to), this.drag);
  }

  release() {
    this.drag = undefined;
    if (this.view) this.show(this.view);
  }

  /** @param {MouseEvent} event */
  addAt(event) {
    if (!this.view || this.indexOf(event) !== undefined) return;
    const range = plotRange(this.view, this.curve);
    const [across, up] = this.pixelsPer(range);
    const { left, bottom } = this.canvas.getBoundingClientRect();
    const [position, value] = [
      range.from + (event.clientX - left - PLOT_PX.left) / across,
      (bottom - PLOT_PX.bottom - event.clientY) / up,
    ].map((exact, axis) => Math.round(exact / range.step[axis]) * range.step[axis]);
    this.editor.add(this.curve, [Math.max(position, range.from), value]);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const index = this.indexOf(event);
    if (index === undefined || !this.view || event.ctrlKey || event.metaKey || event.altKey) return;
    const { story } = this.view;
    const nudge = NUDGES.get(event.key);
    if (nudge) {
      const { step } = plotRange(this.view, this.curve);
      const [position, value] = story[this.curve][index].map(
        (start, axis) => start + nudge[axis] * step[axis] * (event.shiftKey ? 10 : 1),
      );
      this.editor.change(withPointMoved(story, this.curve, index, [position, value]), event.target);
    } else if (event.key === 'Enter' || event.key === 'Insert') this.editor.addAfterPicked();
    else if (event.key === 'Delete' || event.key === 'Backspace') this.editor.removePicked();
    else return;
    event.preventDefault();
  }

  /** @param {number} value */
  valueWords(value) {
    return this.curve === 'peaks' ? value.toFixed(2) : `${figure(value)} s`;
  }

  /** @param {PlotView} view */
  show(view) {
    this.view = view;
    const { story, saved, now, overlay } = view;
    const points = story[this.curve];
    const range = this.drag?.range ?? plotRange(view, this.curve);
    const [across, up] = this.pixelsPer(range);
    if (!points.length || across <= 0) return;
    /** @type {Plotter} */
    const at = ([position, value]) => [
      PLOT_PX.left + (position - range.from) * across,
      PLOT_PX.top + (range.top - value) * up,
    ];
    const shown = story.repeats ? { ...range, to: storyEnd(story) } : range;
    const line = levelledOut(points, shown);
    const before = saved[this.curve].filter(([position]) =>
      isWithin(position, [range.from, range.to]),
    );
    render(this.canvas, [
      svg('g', { class: 'axes' }, ...this.drawAxes(story, range, at)),
      svg('path', { class: 'band', d: this.curve === 'peaks' ? bandPath(line, at) : '' }),
      svg('path', { class: 'saved', d: plotPath(before, at) }),
      svg('g', { class: 'now' }, ...(now === undefined ? [] : this.drawNow(story, now, range, at))),
      svg('path', { class: 'line', d: plotPath(line, at) }),
      svg('g', { class: 'overlay-marks' }, ...(overlay?.(at) ?? [])),
      svg('g', {}, ...points.map((point, i) => this.drawPoint(view, point, i, range, at))),
    ]);
  }

  /** @param {Story} story @param {PlotRange} range @param {Plotter} at */
  drawAxes(story, { from, to, top }, at) {
    const least = (70 * (to - from)) / (at([to, 0])[0] - at([from, 0])[0]);
    const step =
      (story.follows === 'time' && TICK_STEPS_S.find((each) => each >= least)) || roundStep(least);
    const rows = this.curve === 'peaks' ? 5 : 2;
    const marks = [];
    for (let i = Math.ceil(from / step); i * step <= to; i++) {
      const [x, y] = at([i * step, 0]);
      marks.push(
        svg('path', {
          d: plotPath(
            [
              [i * step, 0],
              [i * step, top],
            ],
            at,
          ),
        }),
        svg(
          'text',
          { x: figure(x), y: y + 17, 'text-anchor': 'middle' },
          positionWords(story, i * step),
        ),
      );
    }
    for (let i = 0; i <= rows; i++) {
      const value = (top * i) / rows;
      const [x, y] = at([from, value]);
      marks.push(
        svg('path', {
          d: plotPath(
            [
              [from, value],
              [to, value],
            ],
            at,
          ),
        }),
        svg('text', { x: x - 12, y: figure(y + 4), 'text-anchor': 'end' }, this.valueWords(value)),
      );
    }
    return marks;
  }

  /** @param {Story} story @param {number} now @param {PlotRange} range @param {Plotter} at */
  drawNow(story, now, { from, to, top }, at) {
    const end = storyEnd(story);
    const position = clamp(story.repeats && end > 0 && now > end ? now % end : now, from, to);
    const [x, y] = at([position, top]);
    return [
      svg('path', {
        d: plotPath(
          [
            [position, 0],
            [position, top],
          ],
          at,
        ),
      }),
      this.curve === 'peaks' &&
        svg('text', { x: figure(x), y: y - 3, 'text-anchor': 'middle' }, 'now'),
    ];
  }

  /** @param {PlotView} view @param {Point} point @param {number} index @param {PlotRange} range @param {Plotter} at */
  drawPoint({ story, picked }, point, index, range, at) {
    const words = `${this.valueWords(point[1])} at ${positionWords(story, point[0])}`;
    const attributes = {
      'data-point': index,
      class: index === picked ? 'point picked' : 'point',
      transform: `translate(${at(point).map(figure).join(' ')})`,
      tabindex: 0,
      role: 'slider',
      'aria-label': `${this.curve === 'peaks' ? 'Peak' : 'Rest'} ${index + 1}`,
      'aria-orientation': 'vertical',
      'aria-valuemin': 0,
      'aria-valuemax': range.top,
      'aria-valuenow': point[1],
      'aria-valuetext': words,
    };
    return svg(
      'g',
      attributes,
      svg('title', {}, `${words}. ${POINT_HELP}`),
      svg('circle', { class: 'reach', r: 11 }),
      svg('circle', { class: 'handle', r: 5 }),
    );
  }
}

/** The heights at which a fight is on target. @param {Point[]} line @param {Plotter} at */
function bandPath(line, at) {
  /** @param {number} by @returns {Point[]} */
  const shifted = (by) => line.map(([position, peak]) => [position, clamp(peak + by, 0, 1)]);
  return `${plotPath([...shifted(ON_TARGET), ...shifted(-ON_TARGET).reverse()], at)}z`;
}
