"use strict";
const find = (selector) => document.querySelector(selector);
const scene = JSON.parse(find("#scene").textContent);
const svg = find("svg");
const view = {};
const HEADING = 56; // The room that an image keeps for its title, which a page has in its header.
let drag = null;

function add(parent, tag, attributes, text = "") {
  const element = parent.appendChild(document.createElementNS(svg.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

function route(a, b) {
  if (!scene.curved) return `M${a.x},${a.y} L${b.x},${b.y}`;
  const start = a.x + a.width / 2 - 4, end = b.x - b.width / 2 + 4, middle = (start + end) / 2;
  return `M${start},${a.y} C${middle},${a.y} ${middle},${b.y} ${end},${b.y}`;
}

function redraw() {
  svg.setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
  for (const line of scene.lines) line.element.setAttribute("d", route(...line.ends));
  for (const box of scene.boxes) box.element.setAttribute("transform", `translate(${box.x},${box.y})`);
}

function reset() {
  Object.assign(view, { x: 0, y: HEADING, width: scene.width, height: scene.height - HEADING });
  for (const box of scene.boxes) Object.assign(box, box.home);
  redraw();
}

function light(boxes, lines = []) {
  for (const box of scene.boxes) box.element.classList.toggle("dim", !boxes.includes(box));
  for (const line of scene.lines) {
    line.element.classList.toggle("dim", !line.ends.every((box) => boxes.includes(box)));
    line.element.classList.toggle("lit", lines.includes(line));
  }
}

function lightMatches() {
  const wanted = find("input").value.trim().toLowerCase();
  light(scene.boxes.filter((box) => box.word.toLowerCase().includes(wanted)));
}

function inspect(box) {
  const lines = scene.lines.filter((line) => line.ends.includes(box));
  light([box, ...lines.flatMap((line) => line.ends)], lines);
  const ties = lines.map((line) => line.details).join("  ·  ");
  find("footer").textContent = `${box.word}: ${box.details.join(", ")}\n${ties}`;
}

function pointer(event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
}

for (const line of scene.lines) {
  line.ends = [scene.boxes[line.source], scene.boxes[line.target]];
  line.element = add(svg, "path", {
    stroke: line.color,
    "stroke-width": line.width,
    "stroke-opacity": line.opacity,
    "stroke-dasharray": line.dashed ? "5 3" : "none",
  });
  add(line.element, "title", {}, line.details);
}

for (const box of scene.boxes) {
  const group = add(svg, "g", { class: "word", tabindex: 0 });
  const [fill, ink] = box.filled ? [box.color, "white"] : ["white", "currentColor"];
  const shape = { x: -box.width / 2, y: -13, width: box.width, height: 26, rx: 9 };
  add(group, "rect", { ...shape, fill, stroke: box.color, "stroke-width": 1.4 });
  add(group, "text", { class: "label", y: 4.5, fill: ink, "text-anchor": "middle" }, box.label);
  add(group, "text", { class: "aside", x: box.width / 2 + 10, y: 4.5 }, box.aside);
  for (const type of ["pointerenter", "focus"]) group.addEventListener(type, () => inspect(box));
  for (const type of ["pointerleave", "blur"]) group.addEventListener(type, lightMatches);
  Object.assign(box, { element: group, home: { x: box.x, y: box.y } });
}

svg.addEventListener("pointerdown", (event) => {
  drag = { from: pointer(event), box: scene.boxes.find((box) => box.element.contains(event.target)) };
});
addEventListener("pointerup", () => (drag = null));
addEventListener("pointermove", (event) => {
  if (!drag) return;
  const to = pointer(event), [moved, sign] = drag.box ? [drag.box, 1] : [view, -1];
  moved.x += sign * (to.x - drag.from.x);
  moved.y += sign * (to.y - drag.from.y);
  if (drag.box) drag.from = to;
  redraw();
});
svg.addEventListener("wheel", (event) => {
  event.preventDefault();
  const at = pointer(event), factor = Math.exp(Math.max(-0.2, Math.min(0.2, event.deltaY / 300)));
  view.x = at.x - (at.x - view.x) * factor;
  view.y = at.y - (at.y - view.y) * factor;
  view.width *= factor;
  view.height *= factor;
  redraw();
}, { passive: false });
find("input").addEventListener("input", lightMatches);
find("button").addEventListener("click", reset);

document.title = find("h1").textContent = scene.title;
find("#legend").textContent = scene.legend;
reset();
