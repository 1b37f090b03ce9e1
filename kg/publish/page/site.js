// The search. A page in a folder may not fetch, so the names come as a script, on first use.
const MOST = 100;
const root = document.body.dataset.root;
const input = document.getElementById("search");
const results = document.getElementById("results");
let loading;

const folded = (text) => text.normalize("NFKC").toLowerCase();

function entries() {
  loading ??= new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = `${root}names.js`;
    script.onload = () => resolve(window.NAMES.map(([link, table, column, meaning, words]) => {
      const path = column ? `${table}.${column}` : table;
      const own = folded(`${column || table} ${meaning} ${words}`);
      return { link, path, meaning, column, name: folded(column || table), own, all: `${folded(path)} ${own}` };
    }));
    document.head.append(script);
  });
  return loading;
}

// The name itself, then names that hold the words, then meanings, then columns of such a table.
function rank(entry, query, words) {
  const holds = (text) => words.every((word) => text.includes(word));
  const tests = [entry.name === query || folded(entry.path) === query, holds(entry.name), holds(entry.own), true];
  return 2 * tests.indexOf(true) + (entry.column ? 1 : 0);
}

function item({ link, path, meaning }) {
  const [row, anchor, note] = ["li", "a", "span"].map((tag) => document.createElement(tag));
  anchor.href = `${root}tables/${link}`;
  anchor.textContent = path;
  note.textContent = meaning;
  row.append(anchor, note);
  return row;
}

function showResults(shown) {
  results.hidden = !shown;
  document.querySelector("main").hidden = shown;
}

async function search() {
  const all = await entries();
  const query = folded(input.value).trim();
  const words = query.split(/\s+/);
  const found = (query ? all : [])
    .filter((entry) => words.every((word) => entry.all.includes(word)))
    .map((entry) => [rank(entry, query, words), entry])
    .sort(([a], [b]) => a - b);
  const { hits, shown } = results.dataset;
  const cut = found.length > MOST ? ` · ${shown.replace("{}", MOST)}` : "";
  results.querySelector("p").textContent = hits.replace("{}", found.length) + cut;
  results.querySelector("ol").replaceChildren(...found.slice(0, MOST).map(([, entry]) => item(entry)));
  showResults(Boolean(query));
  if (query) window.scrollTo(0, 0);
}

input.addEventListener("input", search);
input.addEventListener("keydown", async (event) => {
  if (event.key === "Enter" && !event.isComposing) {
    await search();
    results.querySelector("a")?.click();
  }
});
// A link to a column of this same page loads nothing.
results.addEventListener("click", (event) => {
  if (event.target.closest("a") && !event.ctrlKey && !event.metaKey) showResults(false);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== input) {
    event.preventDefault();
    input.focus();
  }
});
