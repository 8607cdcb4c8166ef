// The call tree as an icicle.
import { byId, clipped, html, link, noteMove, plainKey, setChildren, setLegend } from "./dom.js";
import { count, counted, duration, percent } from "./format.js";
import { ICICLE_LEVELS, cellOf, layOut } from "./icicle_layout.js";
import {
  ancestorsOf, isMarked, mergedRanks, nodes, pathOf, root, shareOfRun, toneOfCall, workOf,
} from "./model.js";
import { isUnderMatch } from "./search.js";
import { changeView, follow, view } from "./state.js";
import { hideTip, showTip } from "./tip.js";
import { choosing, zoomingOn } from "./view.js";

const ICICLE_HEIGHT = 324;
const TALLEST_CELL = 48;
const NARROWEST_LABEL = 30;

// The box keeps this height at every zoom, so that what is below it stays in place.
const treeLevels = nodes.reduce((most, node) => Math.max(most, node.depth + 1), 1);
const icicleHeight = Math.min(ICICLE_HEIGHT, treeLevels * TALLEST_CELL);

let icicleRows = [];

const isUneven = ({ region }) => region.ranks > 1 && isMarked(workOf(region));
const toneOf = (node) => toneOfCall(node.region) ?? (isUneven(node) ? "uneven" : "even");

// The first click chooses, and the next zooms: in, or out on the top cell. Enter zooms at once.
function clickCell({ node, rest }, { detail }) {
  if (node !== view.region && !rest && detail > 0) {
    changeView(choosing(node));
    return;
  }
  noteMove();
  changeView(
    node === view.zoom && !rest ? { ...choosing(node), zoom: node.parent ?? root } : zoomingOn(node),
  );
}

function describeCell({ node, rest }) {
  if (rest) {
    return [counted(rest, "small region"), `in ${pathOf(node)}`];
  }
  const { wall_ns: wall, ranks, handed_over_ns: handedOver } = node.region;
  const { max, max_rank: busiest, mean } = workOf(node.region);
  const share = shareOfRun(wall.mean);
  return [
    pathOf(node),
    duration(wall.mean) + (share === undefined ? "" : `, ${percent(share)} of the run`),
    ranks < mergedRanks && `On ${count(ranks)} of ${count(mergedRanks)} ranks`,
    handedOver && "Handed over: measured elsewhere",
    toneOf(node) === "uneven" &&
      `Rank ${busiest} works ${duration(max)}, against a mean of ${duration(mean)}`,
  ];
}

function cellButton(cell, level, { height, pixels, marked }) {
  const { node, left, width, rest } = cell;
  const isMarkedCell = node === marked && !rest;
  const tone = rest || node === root || !isUnderMatch(node) ? "neutral" : toneOf(node);
  const cut = level === ICICLE_LEVELS - 1 && node.children.length > 0;
  const name = rest ? `${rest} more` : (cut ? "▾ " : "") + node.name;
  const labelled = width * pixels >= NARROWEST_LABEL;
  const attributes = {
    type: "button",
    class: isMarkedCell && node !== view.region ? `${tone} holds` : tone,
    style: `left: ${100 * left}%; width: ${100 * width}%; top: ${level * height}px; height: ${height}px`,
    tabindex: isMarkedCell ? 0 : -1,
    "aria-current": isMarkedCell && node === view.region,
    "aria-label": describeCell(cell).slice(0, 2).join(": "),
    click: (event) => clickCell(cell, event),
    pointermove: ({ clientX, clientY }) => showTip(describeCell(cell), () => [clientX, clientY]),
    pointerleave: hideTip,
  };
  const time = !rest && height >= 36 && html("small", {}, duration(node.region.wall_ns.mean));
  return html("button", attributes, labelled && [clipped(name), time]);
}

function drawTrail() {
  const { zoom } = view;
  const step = (node, text) => [link(text, () => changeView(zoomingOn(node)), { title: pathOf(node) }), "›"];
  const trail = zoom !== root && [
    step(root, root.name),
    zoom.depth > 2 && step(zoom.parent.parent, "…"),
    zoom.depth > 1 && step(zoom.parent, clipped(zoom.parent.name)),
    clipped(zoom.name),
  ];
  setChildren("trail", trail || "Click to choose, and again to zoom.");
}

// The chosen region, or else the nearest one around it that is drawn.
function markedNode() {
  const drawn = new Set(icicleRows.flat().map(({ node }) => node));
  return [view.region, ...ancestorsOf(view.region)].find((node) => drawn.has(node));
}

function drawIcicle() {
  const icicle = byId("icicle");
  const hadFocus = [icicle, byId("trail")].some((part) => part.contains(document.activeElement));
  icicleRows = layOut(view.zoom);
  const height = Math.min(TALLEST_CELL, Math.floor(icicleHeight / icicleRows.length));
  const look = { height, pixels: icicle.clientWidth, marked: markedNode() };
  const buttons = icicleRows.flatMap((row, level) => row.map((cell) => cellButton(cell, level, look)));
  if (icicle.matches(":hover")) {
    hideTip();
  }
  icicle.replaceChildren(...buttons);
  drawTrail();

  const entry = buttons.find((button) => button.tabIndex === 0) ?? buttons[0];
  entry.tabIndex = 0;
  if (hadFocus) {
    entry.focus({ preventScroll: true });
  }
}

function moveInIcicle(event) {
  const from = cellOf(view.region, icicleRows) ? view.region : (markedNode() ?? view.zoom);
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
  if (plainKey(event) in targets) {
    event.preventDefault();
    const node = targets[event.key] ?? from;
    changeView(node.depth < view.zoom.depth ? zoomingOn(node) : choosing(node), { passing: true });
    document.activeElement.scrollIntoView({ block: "nearest" });
  }
}

export function startIcicle() {
  const tones = new Set(nodes.map(toneOf));
  setLegend("icicle-legend", [
    tones.size > 1 && ["even", "Region"],
    tones.has("uneven") && ["uneven", "Uneven work"],
    tones.has("mpi") && ["mpi", "MPI call"],
    tones.has("file") && ["file", "File I/O"],
  ]);
  byId("tree").hidden = nodes.length === 0;
  byId("icicle").style.height = `${icicleHeight}px`;
  byId("icicle").addEventListener("keydown", moveInIcicle);
  follow(["region", "zoom", "search", "width"], drawIcicle);
}
