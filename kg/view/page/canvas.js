// The picture, which Python has laid out and drawn, and the part of it that is in sight.
const MARGIN = 16;
const LEGIBLE = 0.85; // the least zoom at which a view opens: the smallest text then has 10 pixels
const graph = byId("graph");
const picture = byId("picture");
const camera = { x: 0, y: 0, zoom: 1 };
const items = new WeakMap(); // the box or line that an SVG element shows
let boxes = new Map(); // by id

const isBox = (item) => "id" in item;
const across = (line, box) => boxes.get(line.start === box.id ? line.end : line.start);
const ends = (item) => (isBox(item) ? [item] : [boxes.get(item.start), boxes.get(item.end)]);
const neighbours = (box) => box.lines.map((line) => across(line, box));

function draw(scene) {
  picture.innerHTML = scene.picture; // drawing.py has escaped every text
  const [boxShapes, lineShapes, labels] = [".box", ".line", ".label"].map((kind) => picture.querySelectorAll(kind));
  boxes = new Map();
  scene.boxes.forEach((box, at) => {
    if (box.kind === "heading") return boxShapes[at].classList.add("heading");
    boxes.set(box.id, Object.assign(box, { shape: boxShapes[at], lines: [] }));
    items.set(box.shape, box);
  });
  scene.lines.forEach((line, at) => {
    Object.assign(line, { shape: lineShapes[at], labelShape: labels[at] });
    items.set(line.shape, line).set(line.labelShape, line);
    for (const box of new Set(ends(line))) box.lines.push(line);
    const halo = line.shape.firstChild.cloneNode(); // wide enough to click
    halo.classList.add("halo");
    line.shape.prepend(halo);
  });
}

// Of a line's four points, the first two go with its start and the last two with its end.
function moveBox(box, dx, dy) {
  const shift = (shape) => {
    const transform = shape.firstChild?.transform.baseVal.getItem(0);
    transform?.setTranslate(transform.matrix.e + dx, transform.matrix.f + dy);
  };
  Object.assign(box, { x: box.x + dx, y: box.y + dy, moved: true });
  shift(box.shape);
  for (const line of box.lines) {
    const owners = [line.start, line.start, line.end, line.end];
    const course = line.shape.firstChild.getAttribute("d").replace(/(-?[\d.]+),(-?[\d.]+)/g, (point, x, y) =>
      owners.shift() === box.id ? `${(Number(x) + dx).toFixed(1)},${(Number(y) + dy).toFixed(1)}` : point);
    for (const path of line.shape.children) path.setAttribute("d", course);
    if (box.id === (line.run > 0 ? line.end : line.start)) shift(line.labelShape);
  }
}

function movedBoxes() {
  return Object.fromEntries([...boxes.values()].filter((box) => box.moved).map((box) => [box.id, [box.x, box.y]]));
}

function panBy(dx, dy) {
  camera.x += dx;
  camera.y += dy;
  picture.setAttribute("transform", `translate(${camera.x},${camera.y}) scale(${camera.zoom})`);
}

// The point (x, y) of the screen stays where it is.
function zoomBy(factor, x = graph.clientWidth / 2, y = graph.clientHeight / 2) {
  const before = camera.zoom;
  camera.zoom = clamp(before * factor, 0.005, 3);
  const shrunk = 1 - camera.zoom / before;
  panBy((x - camera.x) * shrunk, (y - camera.y) * shrunk);
}

// An area of the picture is given as a box is: by its middle, width and height.
function areaOf(some) {
  const [left, right] = [-1, 1].map((side) => side * Math.max(...some.map((box) => side * box.x + box.width / 2)));
  const [top, bottom] = [-1, 1].map((side) => side * Math.max(...some.map((box) => side * box.y + box.height / 2)));
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

function wholePicture() {
  const { x, y, width, height } = picture.getBBox();
  return { x: x + width / 2, y: y + height / 2, width, height };
}

const room = () => ({ width: graph.clientWidth - 2 * MARGIN, height: graph.clientHeight - 2 * MARGIN });
const zoomToFit = ({ width, height }) => Math.min(room().width / width, room().height / height);
const toMiddle = ({ x, y }) => [graph.clientWidth / 2 - camera.x - x * camera.zoom, graph.clientHeight / 2 - camera.y - y * camera.zoom];

// The shortest pan after which the area is all in sight, or else fills the sight.
function reveal(area) {
  const [dx, dy] = toMiddle(area);
  const [slackX, slackY] = ["width", "height"].map((size) => Math.abs(room()[size] - area[size] * camera.zoom) / 2);
  panBy(clamp(0, dx - slackX, dx + slackX), clamp(0, dy - slackY, dy + slackY));
}

function fit() {
  const whole = wholePicture();
  zoomBy(Math.min(zoomToFit(whole), 1.15) / camera.zoom);
  panBy(...toMiddle(whole));
}

// The whole picture if it is legible so; else a part with the box `focus`, from the top if that reaches it.
function frame(focus) {
  const whole = wholePicture();
  if (zoomToFit(whole) >= LEGIBLE) return fit();
  camera.zoom = clamp(room().width / whole.width, LEGIBLE, 1);
  const top = whole.y - whole.height / 2;
  const nearTop = (focus.y + focus.height - top) * camera.zoom < room().height;
  const overflows = (size) => whole[size] * camera.zoom > room()[size];
  const x = overflows("width") ? focus.x : whole.x;
  const y = !overflows("height") ? whole.y : nearTop ? top : focus.y;
  panBy(...toMiddle({ x, y }));
  reveal(whole);
}

// Zooms out, as far as is legible, to bring some boxes into sight.
function makeRoom(some) {
  zoomBy(Math.min(1, Math.max(zoomToFit(areaOf(some)), LEGIBLE) / camera.zoom));
  reveal(areaOf(some));
}

// The nearest box in a direction; sideways, one that a line leads to if there is one.
function beside(from, dx, dy) {
  const linked = new Set(neighbours(from));
  const cost = (box) => {
    const [x, y] = [box.x - from.x, box.y - from.y];
    const [ahead, aside] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    if (ahead < 1) return Infinity;
    return dy ? ahead + 1e3 * aside : ahead + aside / 2 + (linked.has(box) ? 0 : 1e6);
  };
  return [...boxes.values()].reduce((best, box) => (cost(box) < cost(best) ? box : best), from);
}

byId("larger").onclick = () => zoomBy(1.25);
byId("smaller").onclick = () => zoomBy(0.8);
byId("fit").onclick = fit;
