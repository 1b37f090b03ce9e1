// The keyboard. A key acts on what is shown, so it is held while that is about to change.
const DECIDING = ["a", "r", "u", "x"];
const heldKeys = [];

function press(key) {
  document.querySelector(`#notice [data-key="${key}"], #details [data-key="${key}"]`)?.click();
}

function openChosen() {
  press(chosen?.go ? "Enter" : "Space");
}

function stepInList(step) {
  const entries = [...byId("lists").querySelectorAll("button")];
  entries[entries.findIndex((each) => each.ariaCurrent) + step]?.click();
}

function move(dx, dy) {
  visit(chosen ? beside(ends(chosen)[0], dx, dy) : [...boxes.values()][0]);
}

const GRAPH_KEYS = {
  ArrowLeft: () => move(-1, 0), ArrowRight: () => move(1, 0), ArrowUp: () => move(0, -1), ArrowDown: () => move(0, 1),
  Enter: openChosen, " ": () => press("Space"),
};
const SCENE_KEYS = live && {
  a: () => press("a"), r: () => press("r"), u: () => press("u"), x: () => press("x"),
  n: () => stepInList(1), p: () => stepInList(-1), h: () => go([]),
};
// These are never held.
const PAGE_KEYS = {
  "/": () => searchBox.select(), "+": () => zoomBy(1.25), "=": () => zoomBy(1.25), "-": () => zoomBy(0.8),
  f: fit, Escape: () => (byId("notice").hidden ? visit(null) : notify("")),
  ...(live && { c: toggleConsole }),
};

const mustWait = (key) => leaving || (pending && DECIDING.includes(key) && chosen?.decided);

function pressHeldKeys() {
  while (heldKeys.length && !mustWait(heldKeys[0])) {
    const key = heldKeys.shift();
    (SCENE_KEYS[key] ?? GRAPH_KEYS[key])();
  }
}

document.onkeydown = (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("#finder, #console")) return;
  const onGraph = target === document.body || target === graph;
  if (!(PAGE_KEYS[key] || SCENE_KEYS[key] || (onGraph && GRAPH_KEYS[key]))) return;
  event.preventDefault();
  if (PAGE_KEYS[key]) return PAGE_KEYS[key]();
  if (event.repeat && (DECIDING.includes(key) || leaving || heldKeys.length)) return;
  heldKeys.push(key);
  pressHeldKeys();
};
