// Going from scene to scene. The state is a place and what is expanded there; the address holds it.
let state = null;
let chosen = null; // a box or a line
let pending = 0; // tasks, which show as "Working…"
let leaving = 0; // tasks that will bring another picture
let unstored = 0; // decisions
let queue = Promise.resolve();

async function post(route, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(route, request).catch(() => {
    throw new Error("kg view is no longer running; start it again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function working(task) {
  byId("busy").hidden = !++pending;
  try {
    await task();
  } catch (error) {
    notify(error.message, { error: true });
    heldKeys.length = 0; // they were meant for a picture that did not come
  } finally {
    byId("busy").hidden = !--pending;
    pressHeldKeys();
  }
}

// Tasks run one at a time, in the order of the user's input.
function inTurn(task) {
  const earlier = queue;
  queue = working(() => earlier.then(task));
}

function leave(task) {
  leaving++;
  notify("");
  inTurn(() => task().finally(() => leaving--));
}

function choose(item) {
  chosen?.shape.classList.remove("chosen");
  chosen = item ?? null;
  chosen?.shape.classList.add("chosen");
  showDetails(chosen);
}

function visit(item) {
  choose(item);
  if (item) reveal(areaOf(ends(item)));
  graph.focus({ preventScroll: true });
}

function present(scene, focus = scene.focus) {
  showAround(scene);
  draw(scene);
  if (boxes.size) frame(boxes.get(focus) ?? [...boxes.values()][0]);
  visit(boxes.get(focus));
}

// The same place anew. What was chosen, or else a box next to it, is chosen where it was on the screen.
function update(scene) {
  const [before, was] = [boxes, chosen];
  const anchors = was ? [...ends(was), ...neighbours(ends(was)[0])] : [...before.values()];
  showAround(scene);
  draw(scene);
  const anchor = anchors.find(({ id }) => boxes.has(id));
  if (!anchor) return present(scene);
  const box = boxes.get(anchor.id);
  panBy((anchor.x - box.x) * camera.zoom, (anchor.y - box.y) * camera.zoom);
  const sameLine = was && box.lines.find((line) => line.start === was.start && line.end === was.end);
  choose(was && (sameLine ?? box));
}

const fetchScene = async (wanted) => (await post("scene", wanted)).json();
const address = () => `#${encodeURIComponent(JSON.stringify(state))}`;

async function load(next) {
  const scene = await fetchScene(next);
  history.replaceState(chosen && ends(chosen)[0].id, ""); // for Back
  state = next;
  history.pushState(null, "", address());
  present(scene);
}

const go = (place, more = {}) => leave(() => load({ place, top: state && place[0] === state.place[0] ? state.top : null, ...more }));
const isOpen = (box) => state.opened?.includes(box.id);
const canExpand = (box) => box.kind === "more" || (box.key !== null && !box.always_open);

function expand(box) {
  leave(async () => {
    const [before, opened] = [boxes, state.opened ?? []];
    const collapse = box.kind !== "more" && isOpen(box);
    const next = { ...state, opened: collapse ? opened.filter((id) => id !== box.id && !id.endsWith(` ${box.id}`)) : [...opened, box.id] };
    update(await fetchScene(next));
    state = next;
    history.replaceState(null, "", address());
    const added = [...boxes.values()].filter(({ id }) => !before.has(id));
    const focus = box.kind === "more" && added.length ? added[0] : chosen;
    if (focus && !collapse) makeRoom([...ends(focus), ...neighbours(ends(focus)[0]), ...added]);
    if (added.length) reveal(areaOf(added));
    visit(focus);
  });
}

function store(decision) {
  unstored++;
  return () => post("decide", { decision }).finally(() => unstored--);
}

function act({ text, decide, go: place, undo }) {
  if (!decide) return go(place);
  const send = store(decide);
  graph.focus({ preventScroll: true });
  if (place) {
    const back = () => act({ decide: undo, go: ["hypothesis", ...decide.slice(1)] });
    return leave(async () => {
      await send();
      await load({ place, top: state.top });
      if (undo) notify(`${text}ed ${decide[2]} → ${decide[3]}.`, { undo: back });
    });
  }
  for (const item of [chosen ?? claim, ends(chosen ?? claim)[0]]) {
    item.decided = text;
    item.shape.classList.add("decided");
  }
  showDetails(chosen);
  inTurn(send);
  inTurn(refresh);
}

// Matching again takes a while, so the user can go on deciding, and only the last decision redraws.
async function refresh() {
  if (unstored) return;
  const scene = await fetchScene(state);
  if (!unstored) update(scene);
}

function save(form) {
  inTurn(async () => {
    const file = await (await post("export", { state, form, moved: movedBoxes() })).blob();
    const name = byId("title").textContent.replace(/[^\p{L}\p{N}_]+/gu, "-").slice(0, 80);
    const link = element("a", { href: URL.createObjectURL(file), download: `${name}.${form}` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}

function addressed() {
  try {
    const wanted = location.hash ? JSON.parse(decodeURIComponent(location.hash.slice(1))) : start.state;
    if (Array.isArray(wanted.place)) return wanted;
  } catch {
    // reported below
  }
  throw new Error("The address is damaged.");
}

// An address that leads nowhere gives the overview, and says why.
function loadAddress() {
  const show = async (next, focus) => {
    showQuery(next);
    const scene = await fetchScene(next);
    state = next;
    present(scene, focus);
  };
  leave(async () => {
    try {
      await show(addressed(), history.state ?? undefined);
    } catch (error) {
      await show({ place: [] });
      throw error;
    }
  });
}

byId("home").onclick = () => go([]);
byId("save").onclick = ({ target }) => target.value && save(target.value);

if (live) {
  window.onpopstate = loadAddress;
  window.onbeforeunload = (event) => {
    if (unstored || heldKeys.length) event.preventDefault();
  };
  loadAddress();
} else {
  document.body.className = "saved";
  present(start.scene);
}
