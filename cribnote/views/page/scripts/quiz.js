// "Count it yourself": asks for a show's total, and compares it with the referee's.

class Quiz {
  constructor(form, outcome, onAnswer) {
    this.form = form;
    this.input = form.querySelector("input");
    this.outcome = outcome;
    this.on = false;
    this.answers = new Map();
    const answer = (total) => {
      this.answers.set(this.frame, total);
      onAnswer();
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      answer(this.input.valueAsNumber);
    });
    form.querySelector(".give-up").addEventListener("click", () => answer(null));
  }

  hides(frame) {
    return this.on && frame.due !== null && !this.answers.has(frame);
  }

  // Returns the words that it shows, for the screen reader.
  pose(frame) {
    const asking = this.hides(frame);
    const typed = (this.on ? this.answers.get(frame) : null) ?? null;
    this.frame = frame;
    this.form.hidden = !asking;
    this.input.value = "";
    this.outcome.hidden = typed === null;
    this.outcome.classList.toggle("right", typed === frame.due);
    this.outcome.textContent = typed === null ? "" : `${this.verdict(typed, frame.due)} ${this.tally()}`;
    return this.outcome.textContent;
  }

  verdict(typed, due) {
    if (typed === due) return `✓ Right: ${due}.`;
    return `✗ You said ${typed}: ${typed < due ? `you missed ${due - typed}` : `${typed - due} too many`}.`;
  }

  tally() {
    const typed = [...this.answers].filter(([, total]) => total !== null);
    const right = typed.filter(([frame, total]) => total === frame.due);
    return `(${right.length} of ${typed.length} right)`;
  }
}
