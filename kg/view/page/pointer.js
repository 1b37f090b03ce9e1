// The mouse and fingers on the picture: click, drag a box, pan, and zoom by wheel or pinch.
const STEADY = 4; // pixels that a pointer may slip in a click
const pointers = new Map(); // where each one that is down was last
let grabbed = null;
let dragging = false;

function pointOf({ clientX, clientY }) {
  const { left, top } = graph.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

graph.onpointerdown = (event) => {
  if (event.button) return;
  graph.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pointOf(event));
  dragging = pointers.size > 1;
  grabbed = dragging ? null : event.target.closest(".box, .line, .label");
};

graph.onpointermove = (event) => {
  const [was, now] = [pointers.get(event.pointerId), pointOf(event)];
  if (!was || (!dragging && distance(was, now) < STEADY)) return;
  dragging = true;
  pointers.set(event.pointerId, now);
  const [dx, dy, item] = [now.x - was.x, now.y - was.y, items.get(grabbed)];
  const other = [...pointers.values()].find((point) => point !== now);
  if (other) zoomBy(distance(now, other) / distance(was, other) || 1, other.x, other.y);
  else if (item && isBox(item)) moveBox(item, dx / camera.zoom, dy / camera.zoom);
  else panBy(dx, dy);
};

graph.onpointerup = (event) => {
  if (!pointers.delete(event.pointerId) || dragging) return;
  choose(items.get(grabbed));
  graph.focus({ preventScroll: true });
};
graph.onpointercancel = (event) => pointers.delete(event.pointerId);
graph.ondblclick = () => openChosen();

graph.onwheel = (event) => {
  event.preventDefault();
  const { x, y } = pointOf(event);
  const speed = event.ctrlKey ? 0.01 : 0.002; // a pinch on a touchpad comes as Ctrl and small steps
  zoomBy(Math.exp(clamp(-event.deltaY * speed, -0.3, 0.3)), x, y);
};
