// Has simulated players play the story that is being drawn, and shows their fights.

/** A drag is given this long to move on, before its story is played. */
const PREVIEW_DELAY_MS = 100;
const PREVIEW_RETRY_MS = 3000;
/** @type {Record<string, Glyph>} */
const SKILL_GLYPHS = {
  novice: { label: 'Novice', shape: SHAPES.circle, colour: COLOURS.orange },
  average: { label: 'Average', shape: 'M-3.2-3.2h6.4v6.4h-6.4z', colour: COLOURS.green },
  expert: { label: 'Expert', shape: 'M0-4.5L4.5 3.5h-9z', colour: COLOURS.purple },
};

class StoryPreview {
  /** @type {Preview | undefined} */
  result = undefined;
  failure = '';
  /** Each names a story and a config. One request is out at a time, and then the latest is asked for. */
  wanted = '';
  shown = '';
  isBusy = false;
  /** @type {Story | undefined} */
  story = undefined;
  /** The skill whose fights are shown alone, if any. */
  only = '';

  /** @param {Daemon} daemon @param {() => void} onChange */
  constructor(daemon, onChange) {
    this.daemon = daemon;
    this.onChange = onChange;
  }

  get isStale() {
    return this.shown !== this.wanted;
  }

  /** @param {Story} story @param {number} revision of the config */
  async want(story, revision) {
    this.story = story;
    this.wanted = JSON.stringify([story, revision]);
    if (this.isBusy || !this.isStale) return;
    this.isBusy = true;
    await new Promise((resume) =>
      setTimeout(resume, this.failure ? PREVIEW_RETRY_MS : PREVIEW_DELAY_MS),
    );
    const asked = this.wanted;
    try {
      this.result = await this.daemon.call(
        'v1/story/preview',
        { story: this.story },
        TASK_TIMEOUT_MS,
      );
      this.shown = asked;
      this.failure = '';
    } catch (error) {
      this.failure = failureWords(error);
    }
    this.isBusy = false;
    this.onChange();
  }

  /** @param {Story} story @param {Plotter} at */
  drawFights(story, at) {
    const players = this.result?.players.filter(({ skill }) => !this.only || skill === this.only);
    return (players ?? []).flatMap(({ skill, fights }) =>
      fights.map(({ position, peak, wanted, outcome }) => {
        const glyph = {
          ...SKILL_GLYPHS[skill],
          ...(outcome === 'fatal' && { shape: SHAPES.cross }),
        };
        const height = `${outcome === 'fatal' ? 'died at' : 'peaked at'} ${peak.toFixed(2)}, for ${wanted.toFixed(2)}`;
        const title = dotted(glyph.label, positionWords(story, position), height);
        return drawGlyph(glyph, ...at([position, peak]), { 'data-skill': skill }, title);
      }),
    );
  }

  /** @param {PreviewedPlayer} player */
  drawPlayer({ skill, fidelity, missing, fights }) {
    const count = (/** @type {string} */ kind) =>
      fights.filter(({ outcome }) => outcome === kind).length;
    const misses = dotted(
      count('fatal') > 0 && `${count('fatal')} fatal`,
      count('over') > 0 && `${count('over')} over`,
      count('under') > 0 && `${count('under')} under`,
      missing > 0 && `${missing} missing`,
    );
    return html(
      'button',
      {
        'data-only': skill,
        'aria-pressed': String(skill === this.only),
        title: 'Show these fights alone',
      },
      glyphLabel(SKILL_GLYPHS[skill]),
      html('b', {}, `${percent(fidelity)} on target`),
      html('span', { class: 'note' }, dotted(counted(fights.length, 'fight'), misses)),
    );
  }

  /** @param {Story} story */
  drawPlayers(story) {
    if (!this.result)
      return [
        note(this.failure ? `No preview: ${this.failure}.` : 'Simulated players are playing it…'),
      ];
    const { games, length_s, from, to, players } = this.result;
    const isHurried = story.follows !== 'time' || to - from > length_s;
    const pace = isHurried ? `, in which the whole story takes ${clock(length_s)}` : '';
    const method = `Each mark is one fight's peak, from ${counted(games, 'simulated game')} for each player${pace}. The band is on target, and a cross is a death.`;
    return [
      html('div', {}, ...players.map((player) => this.drawPlayer(player))),
      note(this.failure ? `This preview is of an earlier story, as ${this.failure}.` : method),
    ];
  }
}
