// The summary, and its regions as a tree. Nothing on the page recurses, as a tree may be very deep.
import { byId } from "./dom.js";
import { displayName, shorten } from "./format.js";

const PATH_PARTS = 5;
const TELLING_LEVELS = 32;

export const summary = JSON.parse(byId("summary").textContent);
export const legend = JSON.parse(byId("legend").content.textContent);
export const elapsed = summary.whole.wall_ns.max;
export const mergedRanks = Math.max(1, summary.whole.ranks);
export const severalRanks = mergedRanks > 1;

// The next three are the text report's formulas.

// The mean over all ranks, whether they entered or not, so that children add up to their parent.
export const perRank = (region, key) => Math.floor((region[key].mean * region.ranks) / mergedRanks);

// Undefined for time that was handed over, and that the run cannot have held.
export const shareOfRun = (time) => (time <= elapsed ? time / (elapsed || 1) : undefined);

export const imbalanceOf = ({ mean, max }) => (max - mean) / (max || 1);

// Whether evening it out would save much, both of the region and of the run.
export const isMarked = (stat) => imbalanceOf(stat) >= 0.1 && stat.max - stat.mean >= 0.02 * elapsed;

export const workOf = (region) => region.work_ns ?? region.wall_ns;

function makeNode(region, index, parent) {
  const node = {
    region,
    index,
    parent,
    children: [],
    depth: parent ? parent.depth + 1 : 0,
    name: parent ? displayName(region.name) : "whole run",
    weight: perRank(region, "wall_ns"),
  };
  parent?.children.push(node);
  return node;
}

export const root = makeNode(summary.whole, -1, null);
export const nodes = [];
summary.regions.forEach((region, index) => nodes.push(makeNode(region, index, nodes[region.parent] ?? root)));

// From the node's parent up to the root.
export function ancestorsOf(node, most = Infinity) {
  const ancestors = [];
  for (let above = node.parent; above && ancestors.length < most; above = above.parent) {
    ancestors.push(above);
  }
  return ancestors;
}

const namesakes = new Map(nodes.map(({ name }) => [name, []]));
nodes.forEach((node) => namesakes.get(node.name).push(node));

// The callers that tell a region from others of its name, the nearest first.
function tellingCallers(node) {
  const telling = [];
  let others = namesakes.get(node.name) ?? [];
  for (const caller of ancestorsOf(node, TELLING_LEVELS)) {
    const alike = others.map((other) => other.parent).filter((other) => other?.name === caller.name);
    if (alike.length < others.length && caller !== root) {
      telling.push(caller);
    }
    others = alike;
  }
  return telling;
}

// The names of `callers`, which come nearest first, with a mark for each gap between them and `node`.
function spellCallers(callers, node) {
  const spell = (caller, place) => {
    const isGap = (callers[place - 1] ?? node).parent !== caller;
    return shorten(caller.name, 40) + (isGap ? " › …" : "");
  };
  return callers.map(spell).reverse();
}

// Where a region is, in as few names as tell it apart.
export function placeOf(node) {
  node.telling ??= tellingCallers(node);
  const callers = node.telling.length > 0 || node.depth < 2 ? node.telling : [node.parent];
  return spellCallers(callers, node).join(" › ");
}

// A long path keeps only the names that tell it apart.
export function pathOf(node) {
  if (node.depth > PATH_PARTS) {
    return `… › ${placeOf(node)} › ${node.name}`;
  }
  return [...spellCallers(ancestorsOf(node).slice(0, -1), node), node.name].join(" › ");
}

// The nodes under `top`, each before its children. `childrenOf` gives those to visit, in order.
export function descend(top, childrenOf = (node) => node.children) {
  const visited = [];
  const pending = [top];
  while (pending.length > 0) {
    const node = pending.pop();
    visited.push(node);
    [...childrenOf(node)].reverse().forEach((child) => pending.push(child));
  }
  return visited.slice(1);
}

// Of a wrapped call; else undefined.
export function toneOfCall({ mpi, kind }) {
  if (mpi) {
    return "mpi";
  }
  return kind?.startsWith("file-") ? "file" : undefined;
}

export const holdsRank = (bin, rank) => bin.first_rank <= rank && rank <= bin.last_rank;
