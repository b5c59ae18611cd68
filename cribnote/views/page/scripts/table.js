// Lays a frame's cards on the felt, and slides each from where it lay before.

class Table {
  constructor(felt, pieces) {
    this.felt = felt;
    this.pieces = pieces;
    this.slots = new Map();
    this.seats = [...felt.querySelectorAll(".seat")];
  }

  // `viewer` is a seat, or null to see everything. `standing` is the frame whose scores are shown.
  lay(frame, standing, viewer, slide) {
    const before = new Map([...this.slots].map(([key, slot]) => [key, slot.getBoundingClientRect()]));
    this.slots = new Map();
    const fill = (place, numbers) => place.replaceChildren(...numbers.map((n) => this.slot(n, viewer)));
    const find = (name) => this.felt.querySelector(name);

    this.seats.forEach((seat, number) => {
      fill(seat.querySelector(".hand"), frame.shown === number ? [] : frame.hands[number]);
      fill(seat.querySelector(".spent"), frame.spent[number]);
      const acts = frame.seat === number;
      seat.classList.toggle("acts", acts);
      seat.querySelector(".dealer").hidden = frame.dealer !== number;
      seat.querySelector(".score").textContent = standing.score[seat.dataset.side] ?? "?";
      seat.querySelector(".call").textContent = acts && standing === frame ? frame.call : "";
    });
    const counted = frame.shown === "crib" ? frame.crib : frame.hands[frame.shown];
    fill(find(".pile"), counted ?? frame.pile);
    fill(find(".crib .cards"), frame.shown === "crib" ? [] : frame.crib);
    fill(find(".starter .cards"), frame.starter);
    if (!frame.starter.length) find(".starter .cards").append(drawCard("?"));
    this.felt.classList.toggle("unstarted", frame.kind === "start");
    find(".middle").classList.toggle("show", Boolean(counted));
    find(".whose").textContent = counted ? this.whose(frame) : "";
    find(".count").hidden = Boolean(counted) || !frame.pile.length;
    find(".count b").textContent = frame.count;
    if (slide) this.slide(before);
  }

  whose({ shown, dealer }) {
    const owner = this.seats[shown === "crib" ? dealer : shown]?.querySelector(".name").textContent;
    return `${owner ? `${owner}’s` : "The"} ${shown === "crib" ? "crib" : "hand"}`;
  }

  slot(number, viewer) {
    const [key, name, seenBy, side] = this.pieces[number];
    const slot = document.createElement("div");
    slot.className = `slot side-${side}`;
    slot.dataset.card = viewer === null || seenBy.includes(viewer) ? name : "?";
    slot.append(drawCard(slot.dataset.card));
    this.slots.set(key, slot);
    return slot;
  }

  slide(before) {
    const pack = this.felt.querySelector(".starter .cards").getBoundingClientRect();
    for (const [key, slot] of this.slots) {
      const from = before.get(key) ?? pack;
      const to = slot.getBoundingClientRect();
      const translate = [`${from.left - to.left}px ${from.top - to.top}px`, "0 0"];
      slot.animate({ translate }, { duration: 280, easing: "ease-out" });
    }
  }

  light(keys) {
    for (const [key, slot] of this.slots) slot.classList.toggle("lit", keys.includes(key));
    this.felt.classList.toggle("lighting", keys.length > 0);
  }
}
