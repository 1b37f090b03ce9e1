// What stands around the picture: the title, lists, legend, details and notices.
const CONNECTIONS = 60;
let claim = null; // the hypothesis that the whole picture is about; it can be decided whatever is chosen

function showAround(scene) {
  claim = live && scene.boxes.find((box) => box.id === scene.focus && box.kind === "Hypothesis");
  document.title = `${scene.title} · kg`;
  fill("title", scene.title);
  fill("subtitle", scene.subtitle);
  fill("left-out", scene.left_out.length && `Left out: ${scene.left_out.join("; ")}.`);
  fill("legend", scene.legend.map(([text, colour, shape]) => {
    const sample = element("i", { className: shape });
    sample.style.color = colour;
    return element("li", {}, sample, text);
  }));
  fill("lists", entryLists(scene.lists, (each) => go(each.go)));
  // Not scrollIntoView, which in a narrow window would scroll the picture away.
  const [list, current] = [byId("lists"), byId("lists").querySelector("[aria-current]")];
  if (current) list.scrollTop = clamp(list.scrollTop, current.offsetTop + current.offsetHeight - list.clientHeight, current.offsetTop);
  const row = (cells, at) => element("tr", {}, cells.map((cell) => element(at ? "td" : "th", {}, cell)));
  fill("answer", element("table", {}, scene.table.map(row)));
  byId("answer").hidden = !scene.table.length;
}

function showDetails(item) {
  byId("keys").open = !item;
  const hint = element("p", { className: "quiet" }, boxes.size && "Click a box or a line, or use the arrow keys.");
  fill(
    "details",
    item !== claim && claim && card(claim.cards[0]),
    item?.decided && element("p", { className: "card" }, `${item.decided}: storing…`),
    !item ? hint : isBox(item) ? boxDetails(item) : [item, ...item.others].map(lineDetails),
  );
  byId("details").scrollTop = 0;
}

function boxDetails(box) {
  return [
    heading(box.kind === "more" ? "left out" : box.kind, box.text, box.note),
    live && (box.go || canExpand(box)) && element("div", { className: "actions" }, boxButtons(box)),
    box.cards.map(card),
    facts(box.facts),
    connections(box),
  ];
}

function lineDetails(line) {
  return [
    heading(line.kind, `${boxes.get(line.start).text} → ${boxes.get(line.end).text}`),
    line.cards.length ? line.cards.map(card) : facts(line.facts),
  ];
}

function heading(kind, title, note) {
  return element("div", {}, element("small", {}, kind), element("h2", {}, title), note && element("small", {}, note));
}

function boxButtons(box) {
  const toggle = box.kind === "more" ? "Show more" : isOpen(box) ? "Collapse" : "Expand";
  return [box.go && button("Open", "Enter", () => go(box.go)), canExpand(box) && button(toggle, "Space", () => expand(box))];
}

function card({ title, text, score, state, quotes, actions }) {
  const buttons = live && actions.length && element(
    "div", { className: "actions" }, actions.map((action) => button(action.text, action.key, () => act(action))),
  );
  if (!title) return buttons;
  const verdict = state || (score === null ? "" : score.toFixed(2));
  return element(
    "section",
    { className: `card ${state}` },
    element("div", { className: "head" }, element("b", {}, title), element("span", {}, verdict)),
    text && element("p", { className: "quiet" }, text),
    quotes.map(({ claim, parts, source }) => element(
      "blockquote",
      {},
      source ? parts.map((part, at) => (at % 2 ? element("mark", {}, part) : part)) : claim,
      source && element("small", {}, source),
    )),
    buttons,
  );
}

function facts(pairs) {
  return pairs.length && element("dl", {}, pairs.map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

function connections(box) {
  const entries = box.lines.slice(0, CONNECTIONS).map((line) => {
    const note = line.kind === "more" ? "" : `${line.kind} ${line.label}`;
    return entry({ text: `${line.start === box.id ? "→" : "←"} ${across(line, box).text}`, note }, () => visit(line));
  });
  const rest = box.lines.length > CONNECTIONS && element("small", {}, `and ${box.lines.length - CONNECTIONS} more`);
  return entries.length && element("div", {}, element("h3", {}, "Lines"), entries, rest);
}

function notify(text, { error = false, undo = null } = {}) {
  fill("notice", text, undo && button("Undo", "u", undo));
  Object.assign(byId("notice"), { hidden: !text, className: error ? "error" : "" });
}
