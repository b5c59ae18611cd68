// Keeps the annotated record and its charts at the current step, and hides what would give the game away.

class AnnotatedRecord {
  constructor(root, frames) {
    this.root = root;
    this.frames = frames;
    this.entries = [...root.querySelectorAll(".step")];
    this.ids = this.entries.map((entry) => entry.id);
    // With no script a link scrolls to its entry. With one it sets the table, which must stay in view.
    for (const entry of this.entries) entry.removeAttribute("id");
  }

  mark(current, viewer, quiz) {
    const guarded = viewer !== null || quiz.on;
    const now = this.frames[current];
    const over = current === this.frames.length - 1;
    document.body.classList.toggle("no-spoilers", guarded && !over);
    document.body.classList.toggle("one-seat", viewer !== null);
    this.entries.forEach((entry, number) => {
      const frame = this.frames[number];
      const anothers = viewer !== null && frame.seat !== viewer;
      entry.classList.toggle("ahead", guarded && number > current);
      entry.classList.toggle("veiled", quiz.hides(frame) || (anothers && frame.kind === "discard"));
      // An error or a review may name any card of the hand that it is about.
      const unshown = viewer !== null && frame.deal === now.deal && !over;
      for (const note of entry.querySelectorAll(".finding.error")) note.classList.toggle("secret", unshown);
      for (const note of entry.querySelectorAll(".choice, .grade")) note.classList.toggle("secret", anothers);
      if (number === current) entry.firstElementChild.setAttribute("aria-current", "step");
      else entry.firstElementChild.removeAttribute("aria-current");
    });
    for (const deal of this.root.querySelectorAll(".deal")) {
      deal.classList.toggle("ahead", guarded && Number(deal.dataset.deal) > now.deal);
      deal.classList.toggle("open", Number(deal.dataset.deal) === now.deal);
    }
    for (const cursor of this.root.querySelectorAll(".cursor")) {
      const { left, pace } = cursor.closest("svg").dataset;
      cursor.setAttribute("transform", `translate(${Number(left) + current * pace})`);
    }
  }

  follow(current, behavior) {
    const entry = this.entries[current];
    const { top, bottom } = entry.getBoundingClientRect();
    if (current === 0) scrollTo({ top: 0, behavior });
    else if (top < innerHeight / 8 || bottom > innerHeight - 60) entry.scrollIntoView({ block: "center", behavior });
  }

  // Returns the step under a click on a chart.
  stepAt(chart, event) {
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(chart.getScreenCTM().inverse());
    return Math.round((x - chart.dataset.left) / chart.dataset.pace);
  }
}
