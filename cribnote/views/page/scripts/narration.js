// Says what happened at a step, and counts its items aloud, lighting the cards of each in turn.

const ITEM_MS = 1100;

class Narration {
  constructor(panel, announcer, table) {
    this.sentence = panel.querySelector(".sentence");
    this.items = panel.querySelector(".aloud");
    this.notes = panel.querySelector(".notes");
    this.panel = panel;
    this.announcer = announcer;
    this.table = table;
    this.timer = 0;
  }

  // The words come from the step's entry in the record, so the page holds them once.
  tell(entry, items, preface = "") {
    const veiled = entry.classList.contains("veiled");
    const copy = (nodes) => [...nodes].map((node) => node.cloneNode(true));
    this.sentence.replaceChildren(...copy(entry.querySelector(veiled ? ".veil" : ".said").childNodes));
    this.notes.replaceChildren(...copy(veiled ? [] : entry.querySelectorAll(".note:not(.secret)")));
    for (const details of this.notes.querySelectorAll("details")) details.open = true;
    for (const row of this.notes.querySelectorAll("tr")) row.title = row.lastElementChild.textContent;
    this.panel.scrollTop = 0;
    this.count(veiled ? [] : items);
    const aloud = veiled ? [] : entry.querySelectorAll(".item .words");
    // A peg's one item is in its sentence already.
    this.items.hidden = items.length === 1 && !aloud.length;
    const parts = [this.sentence, ...aloud, ...this.notes.children].map((part) => part.innerText);
    this.announcer.textContent = [preface, ...parts].filter(Boolean).join("\n");
  }

  count(items) {
    clearTimeout(this.timer);
    const name = (chosen) => {
      clearTimeout(this.timer);
      buttons.forEach((button, number) => button.setAttribute("aria-pressed", number === chosen));
      this.table.light(items[chosen]?.[1] ?? []);
    };
    const buttons = items.map(([words], number) => {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: words });
      for (const type of ["click", "focus", "pointermove"]) button.addEventListener(type, () => name(number));
      return button;
    });
    const nameFrom = (number) => {
      name(number);
      if (number + 1 < items.length) this.timer = setTimeout(() => nameFrom(number + 1), ITEM_MS);
    };
    this.items.replaceChildren(...buttons);
    nameFrom(0);
  }

  // How long a reader needs for what is being told, in milliseconds.
  get readingTime() {
    const words = this.sentence.textContent + this.notes.textContent;
    return 700 + Math.min(words.length * 28, 8000) + this.items.children.length * ITEM_MS;
  }
}
