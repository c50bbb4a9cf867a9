// A table that sorts by any column, and shows more rows when asked.

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | number} value to sort by, and to show unless there is a cell
 * @property {(row: Row) => Child} [cell]
 * @property {boolean} [numeric]
 * @property {string} [help]
 */

const FIRST_ROWS = 10;

/** @template Row */
class Table {
  /**
   * The first column's cells are buttons that pick their rows.
   * @param {HTMLElement} root
   * @param {{columns: Column<Row>[], keyOf: (row: Row) => string, onPick: (row: Row) => void, pickLabel?: (row: Row) => string, empty: string, sortBy?: string}} layout
   */
  constructor(root, layout) {
    this.root = root;
    this.layout = layout;
    this.sortBy = layout.sortBy;
    this.descending = true;
    this.limit = FIRST_ROWS;
    /** @type {Row[]} */
    this.rows = [];
    /** @type {(row: Row) => boolean} */
    this.isPicked = () => false;
    onClick(root, 'data-row', (key) => {
      const row = this.rows.find((each) => layout.keyOf(each) === key);
      if (row) layout.onPick(row);
    });
    onClick(root, 'data-sort', (title) => {
      const numeric = layout.columns.some((column) => column.title === title && column.numeric);
      this.descending = title === this.sortBy ? !this.descending : numeric;
      this.sortBy = title;
      this.draw();
    });
    onClick(root, 'data-more', () => {
      this.limit *= 4;
      this.draw();
    });
    // Paper has no button for more rows.
    addEventListener('beforeprint', () => this.draw(Infinity));
    addEventListener('afterprint', () => this.draw());
  }

  /** @param {Row[]} rows @param {(row: Row) => boolean} isPicked */
  show(rows, isPicked) {
    this.rows = rows;
    this.isPicked = isPicked;
    this.draw();
  }

  sorted() {
    const column = this.layout.columns.find(({ title }) => title === this.sortBy);
    if (!column) return this.rows;
    const order = new Intl.Collator(undefined, { numeric: true });
    return [...this.rows].sort((left, right) => {
      const [a, b] = (this.descending ? [right, left] : [left, right]).map(column.value);
      return typeof a === 'number' && typeof b === 'number' ? a - b : order.compare(`${a}`, `${b}`);
    });
  }

  /** @param {Column<Row>} column */
  drawHeading({ title, numeric, help }) {
    const order = title === this.sortBy && (this.descending ? 'descending' : 'ascending');
    return html(
      'th',
      { scope: 'col', class: numeric && 'number', 'aria-sort': order },
      html('button', { 'data-sort': title, title: help }, title),
    );
  }

  /** @param {Row} row */
  drawRow(row) {
    const key = this.layout.keyOf(row);
    const label = this.layout.pickLabel?.(row);
    const cells = this.layout.columns.map(({ value, cell, numeric }, i) => {
      const content = cell ? cell(row) : String(value(row));
      return html(
        'td',
        { class: numeric && 'number' },
        i ? content : html('button', { class: 'link', 'aria-label': label }, content),
      );
    });
    return html(
      'tr',
      { 'data-key': key, 'data-row': key, 'aria-current': this.isPicked(row) && 'true' },
      ...cells,
    );
  }

  draw(limit = this.limit) {
    const { columns, empty } = this.layout;
    const hidden = this.rows.length - limit;
    const table = html(
      'table',
      {},
      html('thead', {}, html('tr', {}, ...columns.map((column) => this.drawHeading(column)))),
      html(
        'tbody',
        {},
        ...this.sorted()
          .slice(0, limit)
          .map((row) => this.drawRow(row)),
      ),
    );
    render(this.root, [
      this.rows.length ? html('div', { class: 'scrolls' }, table) : note(empty),
      hidden > 0 &&
        html('button', { 'data-more': true, class: 'more' }, `Show more (${hidden} left)`),
    ]);
  }
}
