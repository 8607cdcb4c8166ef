// The call tree as an icicle: a row for each depth, and each region as wide as its mean time.
import { byId, hideTip, html, link, setLegend, showTip } from "./dom.js";
import { counted, duration, percent, shorten } from "./format.js";
import { ancestorsOf, isUneven, nodes, pathOf, root, shareOf, toneOfCall } from "./model.js";
import { changeView, follow, matchesSearch, view } from "./view.js";

const ICICLE_LEVELS = 12;
const ICICLE_HEIGHT = 290;
const NARROWEST_CELL = 0.006;
const NARROWEST_LABEL = 0.05;
const TRAIL_STEPS = 4;

// Rows of {node, left, width}, in shares of the whole width. A cell with `rest` stands for that many
// children of its node, each too narrow to draw.
let icicleRows = [];

function cellsUnder({ node, left, width }) {
  // Children can outweigh their parent: a rank's time in each is that of its own slowest thread.
  const total = node.children.reduce((sum, child) => sum + child.weight, 0);
  const scale = width / Math.max(node.weight, total, 1);
  const wide = node.children.filter((child) => child.weight * scale >= NARROWEST_CELL);
  const cells = [];
  let next = left;
  for (const child of wide) {
    cells.push({ node: child, left: next, width: child.weight * scale });
    next += child.weight * scale;
  }
  const restWidth = left + total * scale - next;
  if (restWidth >= NARROWEST_CELL) {
    cells.push({ node, left: next, width: restWidth, rest: node.children.length - wide.length });
  }
  return cells;
}

function layOut(top) {
  const rows = [];
  let row = [{ node: top, left: 0, width: 1 }];
  while (row.length > 0 && rows.length < ICICLE_LEVELS) {
    rows.push(row);
    row = row.filter((cell) => !cell.rest).flatMap(cellsUnder);
  }
  return rows;
}

const cellOf = (node, rows) => rows.flat().find((cell) => cell.node === node && !cell.rest);

// Chooses a region, and moves the zoom only if the region would not be seen.
export function revealInIcicle(node) {
  const zoom = [view.zoom, root, node.parent].find((top) => cellOf(node, layOut(top))) ?? node;
  changeView(zoom === view.zoom ? { chosen: node } : { chosen: node, zoom });
}

function zoomOn({ node, rest }) {
  if (node === view.zoom && !rest) {
    changeView({ chosen: node, zoom: node.parent ?? root });
  } else {
    changeView({ chosen: node, zoom: node.children.length > 0 ? node : view.zoom });
  }
}

function toneOf(node) {
  return toneOfCall(node.region) ?? (isUneven(node) ? "uneven" : "even");
}

function describeCell({ node, rest }) {
  if (rest) {
    return [counted(rest, "small region"), `in ${pathOf(node)}`];
  }
  return [
    pathOf(node),
    duration(node.weight) + (shareOf(node) === undefined ? "" : `, ${percent(shareOf(node))} of the run`),
    node.region.handed_over_ns && "Handed over: measured elsewhere",
    node.imbalance > 0 && `The slowest rank works ${percent(node.imbalance)} more than the mean`,
  ];
}

function cellButton(cell, level, height) {
  const { node, left, width, rest } = cell;
  const chosen = node === view.chosen && !rest;
  const tone = rest || node === root ? "neutral" : toneOf(node);
  const cut = level === ICICLE_LEVELS - 1 && node.children.length > 0;
  const name = rest ? `${rest} more` : (cut ? "▾ " : "") + node.name;
  const labelled = width >= NARROWEST_LABEL;
  const attributes = {
    type: "button",
    class: matchesSearch(node) ? tone : `${tone} dimmed`,
    style: `left: ${100 * left}%; width: ${100 * width}%; top: ${level * height}px; height: ${height}px`,
    tabindex: chosen ? 0 : -1,
    "aria-current": chosen,
    "aria-label": describeCell(cell).slice(0, 2).join(": "),
    click: () => zoomOn(cell),
    pointermove: (event) => showTip(describeCell(cell), event.clientX, event.clientY),
    pointerleave: hideTip,
  };
  return html(
    "button",
    attributes,
    labelled && html("span", {}, name),
    labelled && !rest && height >= 36 && html("small", {}, duration(node.weight)),
  );
}

function drawTrail() {
  const above = ancestorsOf(view.zoom, TRAIL_STEPS).filter((node) => node !== root);
  const trail = [...new Set([root, ...above.reverse(), view.zoom])];
  const parts = trail.flatMap((node, place) => {
    const step = link(shorten(node.name, 24), () => changeView({ chosen: node, zoom: node }));
    step.disabled = node === view.zoom;
    return place === 0 ? [step] : [node.parent === trail[place - 1] ? " › " : " › … › ", step];
  });
  const hint = "Width is mean time. Click a region to zoom.";
  byId("trail").replaceChildren(...(view.zoom === root ? [hint] : parts));
}

function drawIcicle() {
  const icicle = byId("icicle");
  const hadFocus = [icicle, byId("trail")].some((part) => part.contains(document.activeElement));
  icicleRows = layOut(view.zoom);
  const height = Math.min(52, Math.floor(ICICLE_HEIGHT / icicleRows.length));
  const buttons = icicleRows.flatMap((row, level) => row.map((cell) => cellButton(cell, level, height)));
  icicle.style.height = `${height * icicleRows.length}px`;
  icicle.replaceChildren(...buttons);
  hideTip();
  drawTrail();

  const entry = buttons.find((button) => button.tabIndex === 0) ?? buttons[0];
  entry.tabIndex = 0;
  if (hadFocus) {
    entry.focus({ preventScroll: true });
  }
}

function moveInIcicle(event) {
  const from = cellOf(view.chosen, icicleRows) ? view.chosen : view.zoom;
  const level = from.depth - view.zoom.depth;
  const nodesAt = (row) => (icicleRows[row] ?? []).filter((cell) => !cell.rest).map((cell) => cell.node);
  const beside = (offset) => nodesAt(level)[nodesAt(level).indexOf(from) + offset];
  const targets = {
    ArrowLeft: beside(-1),
    ArrowRight: beside(1),
    ArrowUp: from.parent,
    ArrowDown: nodesAt(level + 1).find((node) => node.parent === from),
    Escape: root,
  };
  if (event.key in targets) {
    event.preventDefault();
    const chosen = targets[event.key] ?? from;
    changeView(chosen.depth < view.zoom.depth ? { chosen, zoom: chosen } : { chosen });
  }
}

export function startIcicle() {
  const tones = new Set(nodes.map(toneOf));
  setLegend("icicle-legend", [
    tones.size > 1 && ["even", "Region"],
    tones.has("uneven") && ["uneven", "Uneven over ranks"],
    tones.has("mpi") && ["mpi", "MPI call"],
    tones.has("file") && ["file", "File I/O"],
  ]);
  byId("icicle").addEventListener("keydown", moveInIcicle);
  follow(["chosen", "zoom", "search"], drawIcicle);
}
