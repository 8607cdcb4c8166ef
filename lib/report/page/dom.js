// Making elements. Children that are strings become text nodes, so no name is ever read as markup.

const KEPT_END = 8; // the most characters of a name that stay when it is clipped
const FOCUSABLE = "button, a, input, select, [tabindex]";

export const byId = (id) => document.getElementById(id);
export const present = (items) => items.filter((item) => item);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value !== undefined) {
      element.setAttribute(name, value);
    }
  }
  element.append(...present(children.flat(Infinity)));
  return element;
}

// An attribute whose value is a function is a listener. Children may be lists; false ones are left out.
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function setChildren(id, ...children) {
  byId(id).replaceChildren(...present(children.flat(Infinity)));
}

export const joined = (items, gap) => present(items).map((item, place) => [place > 0 && gap, item]);

// A name that loses its middle where there is no room, since names mostly differ at their ends.
export function clipped(name) {
  const letters = [...name];
  const cut = letters.length - Math.min(KEPT_END, Math.floor(letters.length / 3));
  const parts = present([letters.slice(0, cut).join(""), letters.slice(cut).join("")]);
  return html("bdi", { class: "clipped" }, parts.map((part) => html("span", {}, part)));
}

let hasMoved = false;

// Says that the last click put something else under the pointer. A double click must not hit that.
export function noteMove() {
  hasMoved = true;
}

function dropStrayClick(event) {
  hasMoved &&= event.detail > 1;
  if (hasMoved) {
    event.stopPropagation();
    event.preventDefault();
  }
}

export function link(text, act, attributes = {}) {
  const click = () => {
    noteMove();
    act();
  };
  return html("button", { type: "button", class: "link", click, ...attributes }, html("bdi", {}, text));
}

export function scrollToPart(id) {
  byId(id).scrollIntoView({ block: "nearest" });
}

// `entries` are pairs of a tone (see theme.css) and its meaning.
export function setLegend(id, entries) {
  setChildren(id, present(entries).map(([tone, meaning]) => html("li", { class: tone }, meaning)));
}

export function setNote(id, ...sentences) {
  setChildren(id, joined(sentences, " "));
}

// With Alt, Control or Meta, a key is the browser's.
export const plainKey = (event) => (event.altKey || event.ctrlKey || event.metaKey ? "" : event.key);

let sectionInUse;

// Lets `draw` change the page, while the section in use stays where it is and the focus is not lost.
export function keepingPlace(draw) {
  const focused = document.activeElement;
  const holder = focused?.parentElement?.closest("[id]");
  const focusables = () => [...(holder?.querySelectorAll(FOCUSABLE) ?? [])];
  const place = focusables().indexOf(focused);
  const topOfSection = () => sectionInUse?.getBoundingClientRect().top ?? 0;
  const top = topOfSection();
  document.body.style.setProperty("--held", `${window.scrollY + window.innerHeight}px`);
  draw();
  // With scrollBy, the page creeps by a pixel in Firefox.
  window.scrollTo(window.scrollX, Math.round(window.scrollY + topOfSection() - top));
  if (place >= 0 && document.activeElement === document.body) {
    (focusables()[place] ?? focusables().at(-1))?.focus({ preventScroll: true });
  }
}

document.addEventListener("click", dropStrayClick, true);
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, ({ target }) => (sectionInUse = target.closest("section")), true);
}
