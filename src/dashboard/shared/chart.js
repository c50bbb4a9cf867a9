// One panel of curves over the phase bands, drawn by uPlot.

/** The room beside the curves, the same in every chart so that their times line up. */
const GUTTER_PX = { left: 54, right: 20 };
const PADDING_PX = 6;
const TICK_STEPS_S = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 86400];

/** Rests are left blank, and fighting is shaded most. Release 0.1.0 told that by a phase's target. @param {Setup} setup @param {string} name */
function phaseShade(setup, name) {
  const phase = setup.phases.find((each) => each.name === name);
  if (!phase || phase.rest) return 0;
  return 0.05 + 0.13 * (phase.fighting ? 0.8 : phase.target_intensity);
}

/** uPlot's columns, with a gap wherever the player was absent. @param {Curve[]} curves @param {Sample[]} samples */
function chartColumns(curves, samples) {
  const absence_s = absenceAfter(samples);
  /** @type {number[]} */
  const times = [];
  /** @type {(number | null)[][]} */
  const columns = curves.map(() => []);
  samples.forEach((sample, i) => {
    if (i && sample.time - samples[i - 1].time > absence_s) {
      times.push(sample.time - absence_s);
      for (const column of columns) column.push(null);
    }
    times.push(sample.time);
    let stack = 0;
    curves.forEach(({ read, stacked }, c) => {
      const value = read(sample) ?? null;
      columns[c].push(stacked ? (stack += value ?? 0) : value);
    });
  });
  return { times, columns };
}

/** @param {Curve} curve @returns {uPlot.Series} */
function chartSeries({ colour, dash, width = 1.75, texture, stepped }) {
  return {
    stroke: paintOf(colour),
    width,
    dash: dash?.map((length) => length * uPlot.pxRatio),
    points: { show: false },
    ...(stepped && { paths: uPlot.paths.stepped?.({ align: 1 }) }),
    ...(texture !== undefined && {
      fill: ({ ctx }) =>
        ctx.createPattern(paintTile(texture, colour, uPlot.pxRatio), 'repeat') ?? paintOf(colour),
    }),
  };
}

/** @param {Curve} curve */
function curveSwatch({ colour, dash, width = 1.75, texture }) {
  if (texture === undefined) {
    const line = { stroke: colour, 'stroke-width': width, 'stroke-dasharray': dash?.join(' ') };
    return icon(22, svg('path', { d: 'M-11 0h22', ...line }));
  }
  const tiles = [-8, 0].map((x) =>
    svg(
      'svg',
      { x, y: -4, width: TILE_PX, height: TILE_PX },
      svg('path', { d: texture, stroke: colour, 'stroke-width': 1.2 }),
    ),
  );
  const fill = tint(colour, texture ? 0.2 : 0.55);
  return icon(
    18,
    svg('rect', { x: -8, y: -5, width: 16, height: 10, fill, stroke: colour }),
    ...tiles,
  );
}

class Chart {
  /** @param {Panel} panel @param {number} height_px @param {boolean} hasTimes */
  constructor(panel, height_px, hasTimes) {
    this.panel = panel;
    this.height_px = height_px + (hasTimes ? 20 : 0);
    // Areas go behind lines, and each curve behind the one before it.
    const areas = panel.curves.filter((curve) => curve.texture !== undefined);
    const lines = panel.curves.filter((curve) => curve.texture === undefined);
    this.drawOrder = [...lines, ...areas].reverse();
    /** @type {{from: number, to: number, shade: number}[]} */
    this.bands = [];
    /** @type {Span} */
    this.span = [0, 1];
    this.top = 1;
    this.legend = html('div', { class: 'legend' });
    this.element = html(
      'section',
      { class: 'chart', 'aria-label': panel.title },
      html('header', {}, html('h3', { title: panel.help }, panel.title), this.legend),
    );
    this.plot = new uPlot(this.options(hasTimes), undefined, this.element);
  }

  /** @param {boolean} hasTimes @returns {uPlot.Options} */
  options(hasTimes) {
    const axis = {
      stroke: paintOf(COLOURS.grey),
      font: `11px ${getComputedStyle(document.body).fontFamily}`,
      ticks: { show: false },
      grid: { stroke: paintOf('var(--grid)'), width: 1 },
    };
    return {
      width: 300,
      height: this.height_px,
      padding: [PADDING_PX, GUTTER_PX.right, hasTimes ? 0 : PADDING_PX, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: () => this.span }, y: { range: () => [0, this.top] } },
      axes: [
        {
          ...axis,
          size: hasTimes ? 26 : 0,
          space: (_plot, _axis, _from, to) => Math.max(70, 9 * clock(to).length + 20),
          incrs: TICK_STEPS_S,
          values: (_, times) => times.map((time) => (hasTimes ? clock(time) : '')),
        },
        {
          ...axis,
          size: GUTTER_PX.left,
          space: 24,
          values: (_, values) => values.map(this.panel.format),
        },
      ],
      series: [{}, ...this.drawOrder.map(chartSeries)],
      hooks: { drawClear: [(plot) => this.drawBands(plot)] },
    };
  }

  /** @param {uPlot} plot */
  drawBands({ ctx, bbox }) {
    const [start, end] = this.span;
    const across = (/** @type {number} */ time) =>
      Math.round(bbox.left + bbox.width * Math.min(1, Math.max(0, (time - start) / (end - start))));
    ctx.save();
    for (const { from, to, shade } of this.bands) {
      ctx.fillStyle = paintOf(tint(COLOURS.grey, shade));
      ctx.fillRect(across(from), bbox.top, across(to) - across(from), bbox.height);
    }
    ctx.restore();
  }

  /** @param {Sample[]} samples @param {Span} span @param {Chart['bands']} bands @param {number} width_px */
  draw(samples, span, bands, width_px) {
    const { curves, leastTop } = this.panel;
    const { times, columns } = chartColumns(curves, samples);
    const highest = (/** @type {number} */ top, /** @type {number | null} */ value) =>
      Math.max(top, value ?? 0);
    this.top = 1.04 * columns.reduce((top, column) => column.reduce(highest, top), leastTop);
    this.span = span;
    this.bands = bands;
    if (this.plot.width !== width_px)
      this.plot.setSize({ width: width_px, height: this.height_px });
    this.plot.setData([times, ...this.drawOrder.map((curve) => columns[curves.indexOf(curve)])]);
  }

  /** For a chart with no times. @param {Element} holder @returns {(value: number) => number} pixels down from the holder's top */
  heightRuler(holder) {
    const { top } = this.plot.root.getBoundingClientRect();
    const top_px = top - holder.getBoundingClientRect().top + PADDING_PX;
    const height_px = this.height_px - 2 * PADDING_PX;
    return (value) => top_px + height_px * (1 - value / this.top);
  }

  /** @param {Sample | undefined} sample */
  showValues(sample) {
    const entries = this.panel.curves.map((curve) => {
      const value = sample && curve.read(sample);
      const shown = value === undefined ? '–' : this.panel.format(value);
      return html(
        'span',
        { class: 'labelled' },
        curveSwatch(curve),
        curve.label,
        html('b', {}, shown),
      );
    });
    render(this.legend, entries);
  }
}
