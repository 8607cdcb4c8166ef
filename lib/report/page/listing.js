// Plain tables, and lists that start with only their first items.
import { html, present, setChildren } from "./dom.js";
import { count, percent } from "./format.js";
import { changeView, toggled, view } from "./state.js";

// The items to show, and the button for the rest. A part that uses this follows "all".
export function firstOf(name, items, first) {
  const showsAll = view.all.includes(name);
  const attributes = {
    type: "button",
    class: "more",
    click: () => changeView({ all: toggled(view.all, name) }),
  };
  const label = showsAll ? "Show fewer" : `Show all ${count(items.length)}`;
  const shown = showsAll ? items : items.slice(0, first);
  const onPaper = html("p", { class: "note on-paper" }, `The first ${first} of ${count(items.length)}.`);
  const button = html("button", attributes, label);
  return [shown, [items.length > first && button, shown.length < items.length && onPaper]];
}

export function shareBar(share, tone) {
  return html("div", { class: `share ${tone}`, style: `--share: ${100 * share}%` }, percent(share));
}

// A column is a heading, what an item has there, and a class. Columns that would be empty are left out.
export function drawListing(id, columns, items, first = Infinity) {
  const [shown, more] = firstOf(id, items, first);
  const filled = present(columns).filter(([, cell]) => shown.some((item) => cell(item)));
  const headings = filled.map(([heading, , style]) => html("th", { scope: "col", class: style }, heading));
  const cells = (item) => filled.map(([, cell, style]) => html("td", { class: style }, cell(item)));
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, headings)),
    html(
      "tbody",
      {},
      shown.map((item) => html("tr", {}, cells(item))),
    ),
  );
  setChildren(id, shown.length > 0 && html("div", { class: "listing" }, table), more);
}
