// Draws a playing card from its name: "5H", "5" with no suit, or "?" for the back.

const SVG = "http://www.w3.org/2000/svg";
const RANK_WORDS = {
  A: "ace", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven",
  8: "eight", 9: "nine", T: "ten", J: "jack", Q: "queen", K: "king",
};
const SUIT_WORDS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

// The heights of the pips in the two outer columns, and in the middle one.
const PIPS = {
  2: [[], [34, 106]],
  3: [[], [34, 70, 106]],
  4: [[34, 106], []],
  5: [[34, 106], [70]],
  6: [[34, 70, 106], []],
  7: [[34, 70, 106], [52]],
  8: [[34, 70, 106], [52, 88]],
  9: [[31, 57, 83, 109], [70]],
  T: [[31, 57, 83, 109], [44, 96]],
};

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function pip(suit, x, y, size) {
  const turn = y > 70 ? " rotate(180)" : "";
  return shape("use", { href: `#suit-${suit}`, transform: `translate(${x} ${y}) scale(${size / 20})${turn}` });
}

function corner(rank, suit, transform) {
  const narrow = rank === "T" ? { textLength: 21, lengthAdjust: "spacingAndGlyphs" } : {};
  const index = shape("text", { x: 13.5, y: 27, class: "index", ...narrow }, rank.replace("T", "10"));
  return shape("g", { transform }, index, suit ? pip(suit, 13.5, 39, 14) : "");
}

function middle(rank, suit) {
  if ("JQK".includes(rank)) {
    const half = (transform) => shape("use", { href: `#court-${rank}`, transform });
    return [half(""), half("rotate(180 50 70)"), shape("use", { href: "#court-frame" })];
  }
  if (!suit) return [shape("text", { x: 50, y: 86, class: "index lone" }, rank.replace("T", "10"))];
  if (rank === "A") return [pip(suit, 50, 70, 44)];
  const [outer, inner] = PIPS[rank];
  const size = outer.length > 3 ? 16 : 18;
  return [
    ...outer.flatMap((y) => [pip(suit, 36, y, size), pip(suit, 64, y, size)]),
    ...inner.map((y) => pip(suit, 50, y, size)),
  ];
}

function cardInWords(name) {
  if (name === "?") return "a card face down";
  return RANK_WORDS[name[0]] + (name[1] ? ` of ${SUIT_WORDS[name[1]]}` : "");
}

function drawCard(name) {
  const [rank, suit] = name;
  const face = name === "?"
    ? [shape("use", { href: "#card-back" })]
    : [...middle(rank, suit), corner(rank, suit, ""), corner(rank, suit, "rotate(180 50 70)")];
  return shape(
    "svg",
    { viewBox: "0 0 100 140", class: `card suit-${suit ?? "none"}`, role: "img", "aria-label": cardInWords(name) },
    ...face,
  );
}
