// The search box, and the Cypher console.
const searchBox = byId("search");
let searching = Promise.resolve();

// A saved page has only its own boxes to search.
function findHere(text) {
  const fold = (words) => words.normalize("NFKC").toLowerCase();
  const found = [...boxes.values()].filter((box) => fold(`${box.text} ${box.note}`).includes(fold(text)));
  return { lists: [["In this picture", found.map(({ id, text, note }) => ({ id, text, note }))]], left_out: 0 };
}

async function search(text) {
  if (text !== searchBox.value) return; // more was typed while an earlier search ran
  byId("found").hidden ||= !text.trim();
  if (!text.trim()) return;
  const { lists, left_out } = live ? await (await post("search", { text })).json() : findHere(text);
  const shown = entryLists(live ? Object.entries(lists) : lists, (each) => {
    byId("found").hidden = true;
    if (live) go(each.go);
    else visit(boxes.get(each.id));
  });
  const rest = left_out ? `${left_out.toLocaleString("en")} more; type more to narrow them.` : !shown.length && "Nothing found.";
  fill("found", shown, rest && element("p", { className: "quiet" }, rest));
  byId("found").hidden = !byId("finder").contains(document.activeElement);
}

searchBox.oninput = () => {
  const text = searchBox.value;
  searching = searching.then(() => working(() => search(text)));
};

byId("finder").onkeydown = async (event) => {
  if (event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) event.preventDefault();
  if (event.key === "Escape") return byId("graph").focus();
  const first = event.key === "Enter" && event.target === searchBox;
  if (step || first) await searching;
  const stops = [searchBox, ...(byId("found").hidden ? [] : byId("found").querySelectorAll("button"))];
  if (first) stops[1]?.click();
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
};
// Safari gives a clicked button no focus, so the list would close before the click.
byId("found").onmousedown = (event) => event.preventDefault();
byId("finder").addEventListener("focusout", ({ relatedTarget }) => {
  if (!byId("finder").contains(relatedTarget)) byId("found").hidden = true;
});

function toggleConsole() {
  const opening = byId("console").hidden;
  byId("console").hidden = !opening;
  byId("ask").ariaExpanded = String(opening);
  byId(opening ? "cypher" : "graph").focus();
}

const recipe = () => start.cookbook.find(({ name }) => name === byId("recipes").value);

// A field for each $name in the query, which keeps what was typed in it.
function showParameters() {
  const text = byId("cypher").value;
  const typed = Object.fromEntries(new FormData(byId("console")));
  const names = new Set([...text.matchAll(/\$(\w+)/g)].map(([, name]) => name));
  fill("parameters", [...names].map((name) => {
    const value = typed[name] ?? text.match(new RegExp(`^//.*\\$${name} = ([\\d.]+)`, "m"))?.[1] ?? "";
    return element("label", {}, `$${name} `, element("input", { name, value }));
  }));
}

// After a reload, or Back, the console holds what was typed for the answer that is shown.
function showQuery({ place: [, query], typed }) {
  if (!typed) return;
  byId("recipes").value = start.cookbook.some(({ name }) => name === query) ? query : "";
  byId("cypher").value = recipe()?.cypher ?? query;
  showParameters();
  for (const field of byId("parameters").querySelectorAll("input")) field.value = typed[field.name] ?? field.value;
  byId("console").hidden = false;
  byId("ask").ariaExpanded = "true";
}

byId("ask").onclick = toggleConsole;
byId("cypher").oninput = showParameters;
byId("recipes").append(...(start.cookbook ?? []).map(({ name, question }) => element("option", { value: name, title: question }, name)));
byId("recipes").onchange = () => {
  byId("cypher").value = recipe()?.cypher ?? "";
  showParameters();
};
byId("console").onsubmit = (event) => {
  event.preventDefault();
  const text = byId("cypher").value;
  const query = text === recipe()?.cypher ? recipe().name : text;
  go(["query", query], { typed: Object.fromEntries(new FormData(byId("console"))) });
};
byId("console").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("console").requestSubmit();
  if (event.key === "Escape" && !event.isComposing) toggleConsole();
};
