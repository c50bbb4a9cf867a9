// Lets the keyboard reach the marks on a map, and tells of the one that has the focus.

const MARK_STEPS = new Map([
  ['ArrowLeft', 1],
  ['ArrowUp', 1],
  ['ArrowRight', -1],
  ['ArrowDown', -1],
]);

/** There may be hundreds, so Tab stops at only one, and the arrow keys go on from there. */
class MapMarks {
  caption = html('p', { class: 'caption', 'aria-hidden': 'true' });

  /** @param {SVGElement} ground */
  constructor(ground) {
    this.ground = ground;
    ground.addEventListener('keydown', (event) => this.press(event));
    // A listener for focus on an SVG element would make that a stop for Tab in Chromium.
    for (const type of ['focusin', 'focusout']) document.addEventListener(type, () => this.tell());
  }

  /** The one on top is the last. */
  all() {
    return /** @type {SVGElement[]} */ ([...this.ground.querySelectorAll('.pins > path')]);
  }

  focused() {
    return this.all().find((mark) => mark === document.activeElement);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const [marks, mark] = [this.all(), this.focused()];
    const step = MARK_STEPS.get(event.key);
    if (!mark) return;
    if (step) marks.at((marks.indexOf(mark) + step) % marks.length)?.focus();
    else if (event.key === 'Escape') this.ground.focus();
    else if (event.key === 'Enter' || event.key === ' ')
      mark.dispatchEvent(new MouseEvent('click', { bubbles: true }));
    else return;
    event.preventDefault();
  }

  tell() {
    const focused = this.focused();
    const stop = focused ?? this.all().at(-1);
    for (const mark of this.all()) mark.tabIndex = mark === stop ? 0 : -1;
    this.caption.textContent = focused?.textContent ?? '';
  }

  /** Keeps the focus on its mark through a drawing, or on the map if that has gone. @param {() => void} draw */
  outlast(draw) {
    const before = this.focused();
    draw();
    if (before && before !== document.activeElement)
      (before.isConnected ? before : this.ground).focus({ preventScroll: true });
    this.tell();
  }
}
