// Joins the buttons, keys, links and options to the replay, and starts it.

const KEYS = {
  ArrowLeft: "back", ArrowRight: "next", Home: "start", End: "end",
  p: "previous-deal", n: "next-deal", f: "next-fault", a: "play", " ": "play",
};

function press(replay, id) {
  if (id !== "play") return jump(replay, replay.ways[id]);
  const starting = !replay.playing;
  replay.play(starting);
  if (starting && !replay.quiz.hides(replay.frames[replay.current])) replay.go(Math.max(replay.ways.next, 0));
}

function jump(replay, step) {
  replay.play(false);
  replay.go(step);
}

function visit(replay, step) {
  jump(replay, step);
  if (!SIDE_BY_SIDE.matches) scrollTo(0, 0);
}

// Whether the control that has the focus has its own use for a key.
function keeps(control, key) {
  if (control.matches("select")) return !["ArrowLeft", "ArrowRight"].includes(key);
  if (control.matches("input[type=number]")) return control.value !== "";
  return key === " " && control.matches("button, input, summary");
}

function listen(replay) {
  for (const button of document.querySelectorAll(".controls button")) {
    button.addEventListener("click", () => press(replay, button.id));
  }
  document.addEventListener("keydown", (event) => {
    const id = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (!id || event.altKey || event.ctrlKey || event.metaKey || keeps(event.target, event.key)) return;
    event.preventDefault();
    press(replay, id);
  });
  byId("record").addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const chart = event.target.closest("svg.chart");
    const link = event.target.closest("a") ?? event.target.closest(".item")?.closest(".step").firstElementChild;
    const step = chart ? replay.record.stepAt(chart, event) : replay.linked(link?.getAttribute("href"));
    if (!replay.frames[step]) return;
    event.preventDefault();
    visit(replay, step);
  });
  addEventListener("hashchange", () => {
    if (replay.linked(location.hash) >= 0) visit(replay, replay.linked(location.hash));
  });
  byId("to-record").addEventListener("click", (event) => {
    event.preventDefault();
    byId("record").focus({ preventScroll: true });
    byId("record").scrollIntoView();
  });
  byId("progress").addEventListener("input", (event) => jump(replay, event.target.valueAsNumber));
  byId("options").addEventListener("change", () => {
    readOptions(replay);
    replay.show();
    replay.remember();
    if (SIDE_BY_SIDE.matches) replay.record.follow(replay.current, "instant");
  });
}

function readOptions(replay) {
  const seat = byId("seen-by").value;
  replay.viewer = seat === "" ? null : Number(seat);
  replay.quiz.on = byId("count-yourself").checked;
}

document.documentElement.classList.add("live");
history.scrollRestoration = "manual";
// Not sooner than this, by when the browser has done its own scrolling to a link's target.
addEventListener("pageshow", () => {
  const replay = new Replay(JSON.parse(byId("frames").textContent));
  listen(replay);
  byId("seen-by").value = history.state?.viewer ?? "";
  byId("count-yourself").checked = Boolean(history.state?.quiz);
  readOptions(replay);
  const step = replay.linked(location.hash);
  if (step >= 0) visit(replay, step);
  else replay.show();
}, { once: true });
