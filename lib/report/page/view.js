// What the reader has chosen. The icicle, the table and the heat map all follow it.
import { root } from "./model.js";

export const view = { chosen: root, zoom: root, search: "" };

const viewers = [];

// Calls `draw` with the changed part of the view: now, and whenever one of `keys` is set.
export function follow(keys, draw) {
  viewers.push({ keys, draw });
  draw({});
}

export function changeView(change) {
  Object.assign(view, change);
  viewers.filter(({ keys }) => keys.some((key) => key in change)).forEach(({ draw }) => draw(change));
}

export const matchesSearch = (node) => node.name.toLowerCase().includes(view.search);
