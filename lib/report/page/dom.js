// Making elements. Children that are strings become text nodes, so no name is ever read as markup.

export const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value !== undefined) {
      element.setAttribute(name, value);
    }
  }
  element.append(...children.filter((child) => child));
  return element;
}

// An attribute whose value is a function is a listener. Children that are false or absent are left out.
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function link(text, click) {
  return html("button", { type: "button", class: "link", click }, html("bdi", {}, text));
}

// `entries` are pairs of a tone (see theme.css) and its meaning.
export function setLegend(id, entries) {
  const present = entries.filter((entry) => entry);
  byId(id).replaceChildren(...present.map(([tone, meaning]) => html("li", { class: tone }, meaning)));
}

export function setNote(id, ...sentences) {
  byId(id).textContent = sentences.filter((sentence) => sentence).join(" ");
}

// Shows lines of text beside a point of the window.
export function showTip(lines, x, y) {
  const tip = byId("tip");
  const gap = 14;
  tip.replaceChildren(...lines.filter((line) => line).map((line) => html("div", {}, line)));
  const { width, height } = tip.getBoundingClientRect();
  const fitsRight = x + gap + width < document.documentElement.clientWidth;
  const fitsBelow = y + gap + height < window.innerHeight;
  tip.style.left = `${Math.max(0, fitsRight ? x + gap : x - gap - width)}px`;
  tip.style.top = `${Math.max(0, fitsBelow ? y + gap : y - gap - height)}px`;
}

export function hideTip() {
  byId("tip").replaceChildren();
}
