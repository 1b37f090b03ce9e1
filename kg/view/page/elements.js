// Building the page. Every string becomes a text node, so no name is ever read as markup.
const byId = (id) => document.getElementById(id);
const start = JSON.parse(byId("start").textContent);
const live = !start.scene;
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

function fill(id, ...children) {
  byId(id).replaceChildren(...children.flat(Infinity).filter(Boolean));
}

function button(text, key, onclick) {
  const hint = key && element("kbd", { ariaHidden: "true" }, key);
  const made = element("button", { onclick, className: text.toLowerCase().match(/^(accept|reject)$/)?.[0] ?? "" }, text, key && " ", hint);
  if (key) made.dataset.key = key;
  return made;
}

function entry({ text, note, state, current }, onclick) {
  return element(
    "button",
    { onclick, className: `entry ${state ?? ""}`, ariaCurrent: current ? "true" : null },
    element("span", {}, text),
    note && element("small", {}, note),
  );
}

function entryLists(lists, choose) {
  return lists
    .filter(([, entries]) => entries.length)
    .map(([title, entries]) => [element("h3", {}, title), entries.map((each) => entry(each, () => choose(each)))]);
}
