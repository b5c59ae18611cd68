// Moves the pegs. As on a real board, the front peg stays where it is and the back one jumps over it.

class Pegs {
  constructor(board) {
    this.board = board;
    const gameHole = board.querySelector(".game-hole");
    const spares = board.querySelectorAll(".spare");
    this.lanes = [...board.querySelectorAll(".holes")].map((lane, side) => ({
      holes: [...lane.children, gameHole],
      spare: spares[side],
      pegs: [...board.querySelectorAll(`.peg.side-${side}`)],
    }));
  }

  move(frame) {
    this.lanes.forEach((lane, side) => {
      const [front, back] = frame.pegs[side];
      const at = (peg, hole) => peg.dataset.hole === String(hole);
      if (at(lane.pegs[0], back) || at(lane.pegs[1], front)) lane.pegs.reverse();
      this.put(lane, lane.pegs[0], front, "front");
      this.put(lane, lane.pegs[1], back, "back");
      for (const peg of lane.pegs) peg.classList.toggle("unsure", frame.score[side] === null);
    });
  }

  put(lane, peg, number, role) {
    const hole = lane.holes[number] ?? lane.spare;
    peg.dataset.hole = number;
    peg.classList.toggle("front", role === "front");
    peg.classList.toggle("back", role === "back");
    peg.style.transform = `translate(${hole.getAttribute("cx")}px, ${hole.getAttribute("cy")}px)`;
  }
}
