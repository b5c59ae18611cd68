// Holds the current step, and shows it everywhere. Every score in a frame is the referee's.

const SIDE_BY_SIDE = matchMedia("(min-width: 900px)");
const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const byId = (id) => document.getElementById(id);

class Replay {
  constructor({ pieces, changes }) {
    let frame = {};
    this.frames = changes.map((change) => (frame = { ...frame, ...change }));
    this.current = 0;
    this.viewer = null;
    this.playing = false;
    this.timer = 0;
    this.table = new Table(byId("felt"), pieces);
    this.pegs = new Pegs(byId("board"));
    this.record = new AnnotatedRecord(byId("record"), this.frames);
    this.narration = new Narration(byId("narration"), byId("announcer"), this.table);
    this.quiz = new Quiz(byId("quiz"), byId("outcome"), () => {
      this.show();
      byId("next").focus({ preventScroll: true });
    });
  }

  // Where each button leads from here; -1 for nowhere.
  get ways() {
    const { frames, current } = this;
    const last = frames.length - 1;
    const opens = (frame, number) => frame.deal !== frames[number - 1]?.deal;
    const later = (test) => frames.findIndex((frame, number) => number > current && test(frame, number));
    const fault = later((frame) => frame.fault);
    return {
      start: current > 0 ? 0 : -1,
      "previous-deal": frames.findLastIndex((frame, number) => number < current && opens(frame, number)),
      back: current - 1,
      next: current < last ? current + 1 : -1,
      "next-deal": later(opens),
      end: current < last ? last : -1,
      "next-fault": fault >= 0 ? fault : frames.findIndex((frame) => frame.fault),
    };
  }

  go(step) {
    if (!this.frames[step]) return;
    const near = Math.abs(step - this.current) === 1 && !STILL.matches;
    this.current = step;
    this.show(near);
    if (SIDE_BY_SIDE.matches) this.record.follow(step, near ? "smooth" : "instant");
    this.remember();
  }

  // The address holds the step. The options go with it into the history, so that a reload spoils nothing.
  remember() {
    const options = { viewer: this.viewer, quiz: this.quiz.on };
    // Safari refuses an address that changes too often, as it does under a held key.
    try {
      history.replaceState(options, "", `#${this.record.ids[this.current]}`);
    } catch {}
  }

  show(slide = false) {
    const { frames, current, viewer, quiz } = this;
    const frame = frames[current];
    const asking = quiz.hides(frame);
    const standing = asking ? frames[current - 1] : frame;
    this.record.mark(current, viewer, quiz);
    this.table.lay(frame, standing, viewer, slide);
    this.pegs.move(standing);
    this.narration.tell(this.record.entries[current], frame.items, quiz.pose(frame));
    byId("place").textContent = this.place(frame);
    byId("place").href = `#${this.record.ids[current]}`;
    byId("progress").value = current;
    byId("progress").setAttribute("aria-valuetext", this.place(frame));
    for (const [id, step] of Object.entries(this.ways)) byId(id)?.setAttribute("aria-disabled", step < 0);
    // On a touch screen the keyboard would cover the cards.
    if (asking && matchMedia("(pointer: fine)").matches) quiz.input.focus({ preventScroll: true });
    this.play(this.playing && current < frames.length - 1);
  }

  place(frame) {
    const number = this.record.ids[this.current].split("-")[1];
    return `${frame.deal ? `Deal ${frame.deal}` : "Start"} · step ${number}`;
  }

  play(playing) {
    clearTimeout(this.timer);
    this.playing = playing;
    byId("play").setAttribute("aria-pressed", playing);
    if (playing && !this.quiz.hides(this.frames[this.current])) {
      this.timer = setTimeout(() => this.go(this.current + 1), this.narration.readingTime);
    }
  }

  // Returns the step that "#d3-7" or "#d3" names, or -1.
  linked(hash) {
    return this.record.ids.findIndex((id) => hash === `#${id}` || hash === `#${id.split("-")[0]}`);
  }
}
