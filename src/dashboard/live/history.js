// Fetches from the daemon's disk what the stream's short history left out, and says what is missing.

/** One for each stream, since a broken connection may have left a gap. */
class OlderHistory {
  /** @type {'unasked' | 'loading' | 'whole' | 'failed'} */
  state = 'unasked';
  failure = '';

  /** @param {Link} link */
  async load(link) {
    const { recording, world } = link;
    if (!recording || this.state === 'loading' || this.state === 'whole') return;
    this.state = 'loading';
    try {
      for (let query = ''; !recording.isCut;) {
        const { play, records, before } = await link.daemon.call(
          `v1/worlds/${world}/history${query}`,
          undefined,
          TASK_TIMEOUT_MS,
        );
        if (link.history !== this || play !== playOf(recording.setup)) break;
        recording.takeOlder(records);
        link.onChange();
        if (!before) break;
        query = `?${new URLSearchParams({ before })}`;
      }
      this.state = 'whole';
    } catch (error) {
      this.state = 'failed';
      this.failure = failureWords(error);
    }
    link.onChange();
  }

  /** @param {Recording} recording @returns {Child[]} */
  draw(recording) {
    const [from] = recording.whole();
    const button = html('button', { class: 'link', 'data-older': true }, 'Load what came before');
    if (recording.isCut)
      return [
        `This page is full, and has the play whole only from ${clock(recording.wholeFrom())} on. A report has all of it.`,
      ];
    if (this.state === 'loading') return ['Loading older history…'];
    if (this.state === 'failed')
      return [`Older history was not loaded, as ${this.failure}. `, button];
    if (from < SHORTEST_SPAN_S) return [];
    return this.state === 'whole'
      ? [`The daemon's disk has nothing of this play before ${clock(from)}.`]
      : [`This page has the play from ${clock(from)} on. `, button];
  }
}
