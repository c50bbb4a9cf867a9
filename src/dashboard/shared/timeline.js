// The lanes and charts of one player on one time axis, with a cursor and zoom for all of them.

/**
 * @typedef {object} TimelineView
 * @property {Setups} setups
 * @property {Panel[]} panels
 * @property {Sample[]} samples
 * @property {Mark[]} marks
 * @property {Fight[]} fights
 * @property {PacingWindow[]} [windows]
 * @property {Span} whole all that there is to see
 * @property {Span} span what is seen
 * @property {{span: Span, time: number}} [picked]
 */

const TIMELINE_TOOLS = [
  ['earlier', '←', 'Earlier'],
  ['later', '→', 'Later'],
  ['out', '−', 'Show more time'],
  ['in', '+', 'Show less time'],
];
const DRAG_PX = 6;

/** The marks that concern a player. @param {Mark[]} marks @param {string} player */
function marksFor(marks, player) {
  return marks.filter((mark) => !mark.player || mark.player === player);
}

/** @param {Sample} sample @returns {string[]} such as "wanted by police (2)" */
function wantedWords({ notoriety, tracks }) {
  if (!tracks) return notoriety ? [`notoriety ${notoriety}`] : [];
  return Object.entries(tracks).flatMap(([name, level]) =>
    level ? `wanted by ${name} (${level})` : [],
  );
}

class Timeline {
  /** @param {HTMLElement} root @param {number} chartHeight_px @param {(span?: Span) => void} onZoom with no span, to undo all zooming */
  constructor(root, chartHeight_px, onZoom) {
    this.chartHeight_px = chartHeight_px;
    this.onZoom = onZoom;
    /** @type {TimelineView | undefined} */
    this.view = undefined;
    /** @type {Chart[]} */
    this.charts = [];
    this.chartsMadeFor = '';
    /** Where the cursor is, and where a drag began, as shares of the width. @type {{at?: number, from?: number}} */
    this.cursor = {};
    this.readout = html('p', { class: 'readout' });
    this.lanes = html('div', { class: 'lanes' });
    this.chartList = html('div');
    this.overlay = svg('svg', { class: 'overlay', 'aria-hidden': 'true' });
    this.markKey = html('div', { class: 'legend key-row' });
    const label = 'Curves. Arrow keys move the cursor, plus and minus zoom, and Escape zooms out.';
    this.stack = html(
      'div',
      { class: 'stack', tabindex: 0, role: 'group', 'aria-label': label },
      this.lanes,
      this.chartList,
      this.overlay,
    );
    const bar = html(
      'div',
      { class: 'bar' },
      this.readout,
      toolButtons('data-zoom', TIMELINE_TOOLS),
    );
    root.append(bar, this.stack, this.markKey);
    onClick(bar, 'data-zoom', (tool) => this.zoom(tool));
    this.listen();
    DARK_THEME.addEventListener('change', () => this.view && this.show(this.view));
    new ResizeObserver(() =>
      requestAnimationFrame(() => this.view && this.show(this.view)),
    ).observe(root);
  }

  get plotWidth_px() {
    return this.stack.clientWidth - GUTTER_PX.left - GUTTER_PX.right;
  }

  /** @param {number} share of the width */
  timeAt(share) {
    const [from, to] = this.view?.span ?? [0, 0];
    return from + share * (to - from);
  }

  /** @returns {Ruler} */
  ruler() {
    const [from, to, width_px] = [this.timeAt(0), this.timeAt(1), this.plotWidth_px];
    return (time) => GUTTER_PX.left + width_px * clamp((time - from) / (to - from), 0, 1);
  }

  listen() {
    const { stack } = this;
    const shareAt = (/** @type {PointerEvent} */ { clientX }) =>
      clamp(
        (clientX - stack.getBoundingClientRect().left - GUTTER_PX.left) / this.plotWidth_px,
        0,
        1,
      );
    stack.addEventListener('pointermove', (event) =>
      this.point({ ...this.cursor, at: shareAt(event) }),
    );
    stack.addEventListener('pointerdown', (event) => {
      if (event.button !== 0) return;
      stack.setPointerCapture(event.pointerId);
      this.point({ at: shareAt(event), from: shareAt(event) });
    });
    stack.addEventListener('pointerup', () => this.endDrag());
    for (const type of ['pointerleave', 'blur']) stack.addEventListener(type, () => this.point({}));
    stack.addEventListener('dblclick', () => this.onZoom());
    stack.addEventListener('keydown', (event) => this.press(event));
  }

  endDrag() {
    const { at = 0, from = at } = this.cursor;
    this.point({ at });
    if (Math.abs(at - from) * this.plotWidth_px > DRAG_PX)
      this.zoomTo(Math.min(at, from), Math.max(at, from));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key } = event;
    const step = (event.shiftKey ? 0.1 : 0.01) * (key === 'ArrowLeft' ? -1 : 1);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === 'ArrowLeft' || key === 'ArrowRight')
      this.point({ at: clamp((this.cursor.at ?? 0.5) + step, 0, 1) });
    else if (key === '+' || key === '=') this.zoom('in');
    else if (key === '-') this.zoom('out');
    else if (key === 'Escape') this.onZoom();
    else return;
    event.preventDefault();
  }

  /** @param {string} tool */
  zoom(tool) {
    const { at = 0.5 } = this.cursor;
    if (tool === 'in') this.zoomTo(at / 2, (1 + at) / 2);
    else if (tool === 'out') this.zoomTo(-at, 2 - at);
    else if (tool === 'earlier') this.zoomTo(-0.5, 0.5);
    else this.zoomTo(0.5, 1.5);
  }

  /** @param {number} from @param {number} to shares of the width */
  zoomTo(from, to) {
    if (this.view) this.onZoom(confined([this.timeAt(from), this.timeAt(to)], this.view.whole));
  }

  /** @param {Panel[]} panels */
  makeCharts(panels) {
    const madeFor = JSON.stringify([panels, devicePixelRatio, DARK_THEME.matches]);
    if (madeFor === this.chartsMadeFor) return;
    this.chartsMadeFor = madeFor;
    for (const chart of this.charts) chart.plot.destroy();
    this.charts = panels.map(
      (panel, i) => new Chart(panel, this.chartHeight_px, i === panels.length - 1),
    );
    this.chartList.replaceChildren(...this.charts.map((chart) => chart.element));
    // uPlot gives new charts their height in a microtask, and the overlay is measured by them.
    queueMicrotask(() => this.point(this.cursor));
  }

  /** @param {TimelineView} view */
  show(view) {
    this.view = view;
    if (this.plotWidth_px <= 0) return;
    const width_px = this.stack.clientWidth;
    const ruler = this.ruler();
    const samples = samplesIn(view.samples, view.span);
    const marks = view.marks.filter((mark) => isWithin(mark.time, view.span));
    const bands = phaseRuns(samples).map((run) => ({
      ...run,
      shade: phaseShade(view.setups.at(run.to), run.name),
    }));
    /** @type {[string, Child[]][]} */
    const lanes = [
      ['Events', markLane(MARK_GLYPHS, marks, ruler)],
      ['Phase', phaseLane(bands, ruler)],
    ];
    if (
      view.setups.merged().spawners.includes('supply') ||
      view.marks.some(({ kind }) => ITEM_GLYPHS.has(kind))
    )
      lanes.splice(1, 0, ['Items', markLane(ITEM_GLYPHS, marks, ruler)]);
    if (view.windows?.length) lanes.unshift(['Pacing', windowLane(view.windows, ruler)]);
    render(this.lanes, [drawLanes(lanes, width_px)]);
    this.makeCharts(view.panels);
    for (const chart of this.charts) chart.draw(samples, view.span, bands, width_px);
    const kinds = [...MARK_GLYPHS, ...ITEM_GLYPHS].filter(([kind]) =>
      view.marks.some((mark) => mark.kind === kind),
    );
    render(this.markKey, [
      ...fightLegend(view.fights),
      ...kinds.map(([, glyph]) => glyphLabel(glyph)),
      html('span', { class: 'hint' }, 'Drag across the curves to zoom in'),
    ]);
    this.point(this.cursor);
  }

  /** Moves the cursor. With none, the figures are those of the pick, or else the latest. @param {Timeline['cursor']} cursor */
  point(cursor) {
    this.cursor = cursor;
    if (!this.view || !this.charts.length || this.plotWidth_px <= 0) return;
    const { samples, marks, fights, picked, span } = this.view;
    const resting = picked && isWithin(picked.time, span) ? picked.time : span[1];
    const time = cursor.at === undefined ? resting : this.timeAt(cursor.at);
    const sample = samples[countUpTo(samples, time) - 1];
    const reach_s = ((span[1] - span[0]) * DRAG_PX) / this.plotWidth_px;
    const near = marks.filter((mark) => Math.abs(mark.time - time) <= reach_s);
    const fight = fights.find((each) => isWithin(time, spanOf(each)));
    const facts = dotted(
      sample?.phase,
      sample?.place,
      fight && fightWords(fight),
      ...near.map((mark) => mark.label),
      ...(sample ? wantedWords(sample) : []),
    );
    render(this.readout, sample ? [html('b', {}, clock(sample.time)), facts] : []);
    for (const chart of this.charts) chart.showValues(sample);
    render(this.overlay, this.drawOverlay(this.view));
  }

  /** @param {TimelineView} view */
  drawOverlay({ marks, fights, picked, span }) {
    const ruler = this.ruler();
    const { at, from } = this.cursor;
    const top = this.lanes.clientHeight + 2;
    const strip = (/** @type {string} */ name, /** @type {number[]} */ ...times) => {
      const [left, right] = [ruler(Math.min(...times)), ruler(Math.max(...times))];
      const height = this.stack.clientHeight - top - 26;
      return svg('path', {
        class: name,
        d: `M${figure(left)} ${top}v${height}${right > left ? `H${figure(right)}V${top}z` : ''}`,
      });
    };
    const lined = marks.filter(
      ({ kind, time }) => ['death', 'reload', 'level'].includes(kind) && isWithin(time, span),
    );
    const seen = fights.filter((each) => each.began <= span[1] && spanOf(each)[1] >= span[0]);
    return [
      ...drawFights(seen, ruler, this.charts[0].heightRuler(this.stack)),
      picked &&
        picked.span[1] >= span[0] &&
        picked.span[0] <= span[1] &&
        strip('picked', ...picked.span),
      ...lined.map((mark) => strip(mark.kind, mark.time)),
      at !== undefined && strip('cursor', this.timeAt(at), this.timeAt(from ?? at)),
    ];
  }
}
