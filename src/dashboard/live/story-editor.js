// The story editor: a draft that can be undone step by step, tried on a world, and saved.

/** The longest that an override may last. */
const TRY_S = 86400;
const UNDO_STEPS_MAX = 200;

class StoryEditor {
  /** Without one, the story in force is shown. @type {Story | undefined} */
  draft = undefined;
  /** @type {(Story | undefined)[]} */
  earlier = [];
  /** Changes from one gesture are undone together. @type {unknown} */
  gesture = undefined;
  /** @type {{curve: CurveName, index: number}} */
  picked = { curve: 'peaks', index: 0 };
  /** Of the last attempt to try, save or copy. */
  result = '';
  player = '';
  /** A preview takes work, so none is made before the editor has come into view. */
  wasSeen = false;

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
    this.preview = new StoryPreview(link.daemon, () => whenNothingIsPressed(() => this.draw()));
    this.plots = {
      peaks: new StoryPlot(byId('story-peaks'), 'peaks', this),
      rests_s: new StoryPlot(byId('story-rests'), 'rests_s', this),
    };
    this.listen(byId('story'));
  }

  /** @param {HTMLElement} root */
  listen(root) {
    /** @type {Record<string, () => unknown>} */
    const actions = {
      add: () => this.addAfterPicked(),
      remove: () => this.removePicked(),
      undo: () => this.undo(),
      revert: () => this.change(this.link.story?.story),
      try: () => this.attempt('Not tried', () => this.tryOut()),
      untry: () => this.attempt('Still being tried', () => this.stopTrying()),
      save: () => this.attempt('Not saved', () => this.save()),
      copy: () => this.copy(),
    };
    onClick(root, 'data-story', (action) => actions[action]());
    onClick(root, 'data-only', (skill) => {
      this.preview.only = skill === this.preview.only ? '' : skill;
      this.draw();
    });
    root.addEventListener('keydown', (event) => {
      const isUndo = event.key === 'z' && (event.ctrlKey || event.metaKey);
      if (isUndo && !(event.target instanceof HTMLInputElement)) this.undo();
    });
    byId('story-point').addEventListener('change', ({ target }) => this.readField(target));
    new IntersectionObserver((entries) => {
      this.wasSeen ||= entries.some((entry) => entry.isIntersecting);
      whenNothingIsPressed(() => this.draw());
    }).observe(root);
  }

  get tried() {
    return this.link.recording?.scene?.overrides.find(({ story }) => story)?.story;
  }

  get story() {
    return this.draft ?? this.tried ?? this.link.story?.story;
  }

  /** @param {Story | undefined} story @param {unknown} [gesture] */
  change(story, gesture) {
    if (isSameStory(story, this.story)) return this.draw();
    if (!gesture || gesture !== this.gesture)
      this.earlier = [...this.earlier, this.story].slice(-UNDO_STEPS_MAX);
    this.gesture = gesture;
    this.setDraft(story);
  }

  undo() {
    this.gesture = undefined;
    if (this.earlier.length) this.setDraft(this.earlier.pop());
  }

  /** A draft that is the config's story is none, and so follows a reload. @param {Story | undefined} story */
  setDraft(story) {
    this.draft = !this.tried && isSameStory(story, this.link.story?.story) ? undefined : story;
    this.result = '';
    this.wasSeen = true;
    this.draw();
  }

  /** @param {CurveName} curve @param {number} index */
  pick(curve, index) {
    this.picked = { curve, index };
    this.draw();
  }

  /** @param {CurveName} curve @param {Point} point */
  add(curve, point) {
    if (!this.story) return;
    const [story, index] = withPointAdded(this.story, curve, point);
    this.change(story);
    this.plots[curve].focus(index);
  }

  /** Half way to the next point, or a little way past the last. */
  addAfterPicked() {
    const { curve, index } = this.picked;
    const { view } = this.plots[curve];
    if (!view) return;
    const { to, step } = plotRange(view, curve);
    const [point, next = [2 * to - point[0], point[1]]] = view.story[curve].slice(index);
    const [position, value] = point.map(
      (start, axis) => start + Math.round((next[axis] - start) / 2 / step[axis]) * step[axis],
    );
    this.add(curve, [position, value]);
  }

  removePicked() {
    const { curve, index } = this.picked;
    if (this.story) this.change(withPointRemoved(this.story, curve, index));
    this.plots[curve].focus(this.picked.index);
  }

  /** @param {EventTarget | null} field */
  readField(field) {
    const { story } = this;
    const { curve, index } = this.picked;
    if (!story || !(field instanceof HTMLInputElement)) return;
    if (field.id === 'story-repeats') return this.change({ ...story, repeats: field.checked });
    if (field.id === 'story-has-rests') return this.change(withRests(story, field.checked));
    const axis = field.id === 'story-position' ? 0 : 1;
    const point = /** @type {Point} */ ([...story[curve][index]]);
    if (Number.isFinite(field.valueAsNumber)) point[axis] = field.valueAsNumber;
    const moved = withPointMoved(story, curve, index, point);
    field.value = `${moved[curve][index][axis]}`;
    this.change(moved);
  }

  /** @param {string} failure @param {() => Promise<string>} act */
  async attempt(failure, act) {
    this.result = await act().catch((error) => `${failure}: ${failureWords(error)}.`);
    this.draw();
  }

  async tryOut() {
    this.draft = this.story;
    await this.link.override({ action: 'set_story', story: this.story, duration_s: TRY_S });
    return '';
  }

  async stopTrying() {
    this.draft = this.story;
    await this.link.cancel({ action: 'set_story' });
    return '';
  }

  async save() {
    const { link, story } = this;
    await link.daemon.call('v1/story/save', { story }, TASK_TIMEOUT_MS);
    if (this.tried) await link.cancel({ action: 'set_story' }).catch(() => {}); // it stays listed
    await link.poll();
    if (this.draft === story) this.draft = undefined;
    return `Saved to ${link.story?.file}, and in force.`;
  }

  /** The clipboard is closed to a page on plain HTTP from another machine. */
  async copy() {
    getSelection()?.selectAllChildren(byId('story-text'));
    try {
      await navigator.clipboard.writeText(byId('story-text').textContent ?? '');
      this.result = 'Copied.';
    } catch {
      this.result = 'The text is selected. Copy it with the keyboard or the menu.';
    }
    this.draw();
  }

  /** @param {string} player whose place in the story is marked */
  show(player) {
    this.player = player;
    this.draw();
  }

  draw() {
    const { story, preview, link } = this;
    byId('story').hidden = !story || !link.story;
    if (!story || !link.story) return;
    if (!story[this.picked.curve].length) this.picked = { curve: 'peaks', index: 0 };
    this.picked.index = Math.min(this.picked.index, story[this.picked.curve].length - 1);
    if (this.wasSeen && link.state === 'connected') preview.want(story, link.story.revision);
    this.drawPlots(story, link.story.story);
    this.drawActions(story, link.story);
    this.drawFields(story);
    this.drawText(story, link.story);
    render(byId('story-players'), preview.drawPlayers(story));
    byId('story').setAttribute('aria-busy', String(preview.isStale));
  }

  /** @param {Story} story @param {Story} saved */
  drawPlots(story, saved) {
    const scene = this.link.recording?.scene;
    const group = scene?.players.find(({ id }) => id === this.player)?.group;
    const now = scene?.groups.find(({ id }) => id === group)?.story_position;
    const { curve, index } = this.picked;
    const view = (/** @type {CurveName} */ name) => ({
      story,
      saved,
      now,
      picked: name === curve ? index : undefined,
    });
    byId('story-rests').hidden = !story.rests_s.length;
    this.plots.peaks.show({
      ...view('peaks'),
      overlay: (at) => this.preview.drawFights(story, at),
    });
    this.plots.rests_s.show(view('rests_s'));
  }

  /** @param {Story} story @param {StoryInForce} inForce */
  drawActions(story, inForce) {
    const { tried, link } = this;
    const isSaved = isSameStory(story, inForce.story);
    /** @param {string} action @param {string} face @param {boolean} isOn @param {Attributes} [more] */
    const button = (action, face, isOn, more) =>
      html('button', { 'data-story': action, 'data-key': action, disabled: !isOn, ...more }, face);
    render(byId('story-actions'), [
      button('undo', 'Undo', this.earlier.length > 0),
      button('revert', "Back to the config's", !isSaved),
      link.worldIsOpen &&
        button(
          'try',
          `Try on ${shortened(link.world)}`,
          !isSameStory(story, tried ?? inForce.story),
        ),
      tried && button('untry', 'Stop trying', true),
      !inForce.cannot_save && button('save', 'Save', !isSaved, { class: 'primary' }),
    ]);
    render(byId('story-state'), [this.result || this.stateWords(story, inForce)]);
  }

  /** @param {Story} story @param {StoryInForce} inForce */
  stateWords(story, { story: saved, key }) {
    const { tried, link } = this;
    if (tried) {
      const which = isSameStory(story, tried) ? 'this story' : 'an earlier drawing';
      return `${link.world} is playing ${which}, from its next fight on. The config is unchanged.`;
    }
    if (!isSameStory(story, saved)) return "Not saved. The dashed line is the config's story.";
    const origin = new Map([
      ['story.peaks', 'A fight that begins at a point of the line should peak at its height.'],
      ['story', 'The config has no story, so this default one is in force.'],
    ]);
    const fixed = `The config has no story, and ${key} fixes the height of its fights.`;
    return `${origin.get(key) ?? fixed} Drag a point, or double-click to add one.`;
  }

  /** @param {Story} story */
  drawFields(story) {
    const { curve, index } = this.picked;
    const input = (/** @type {string} */ name) =>
      /** @type {HTMLInputElement} */ (byId(`story-${name}`));
    byId('story-position-name').textContent =
      story.follows === 'time' ? 'Seconds played' : story.follows;
    byId('story-value-name').textContent = curve === 'peaks' ? 'Peak' : 'Rest in seconds';
    [input('position'), input('value')].forEach((field, axis) => {
      if (field !== document.activeElement) field.value = `${story[curve][index][axis]}`;
    });
    input('remove').disabled = story[curve].length < 2;
    input('repeats').checked = story.repeats;
    input('has-rests').checked = story.rests_s.length > 0;
  }

  /** Where it cannot be saved, the text comes out by itself at the first change. @param {Story} story @param {StoryInForce} inForce */
  drawText(story, { story: saved, cannot_save }) {
    render(byId('story-text'), [storyText(story, saved.rests_s.length > 0)]);
    const why = cannot_save ? `This page cannot save it, as ${cannot_save}. ` : '';
    byId('story-text-note').textContent =
      `${why}Put this at the top level of the config, in place of any story there.`;
    const offersText = Boolean(cannot_save && this.draft);
    if (offersText && !this.offeredText) byId('story-as-text').toggleAttribute('open', true);
    this.offeredText = offersText;
  }
}
