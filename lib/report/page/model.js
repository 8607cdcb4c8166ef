// The summary, and its regions as a tree. Nothing on the page recurses, as a tree may be very deep.
import { byId } from "./dom.js";
import { printable, shorten } from "./format.js";

const LONGEST_NAME = 300;
const PATH_PARTS = 5;

export const summary = JSON.parse(byId("summary").textContent);
export const legend = JSON.parse(byId("legend").content.textContent);
export const elapsed = summary.whole.wall_ns.max;
export const mergedRanks = Math.max(1, summary.run.ranks - summary.run.missing_ranks.length);

export const displayName = (name) => printable(shorten(name, LONGEST_NAME));

function makeNode(region, index, parent) {
  const work = region.work_ns ?? region.wall_ns;
  const node = {
    region,
    index,
    parent,
    children: [],
    depth: parent ? parent.depth + 1 : 0,
    name: parent ? displayName(region.name) : "whole run",
    // The mean over all ranks, whether they entered or not, so that children add up to their parent.
    weight: (region.wall_ns.mean * region.ranks) / mergedRanks,
    excess: work.max - work.mean,
    imbalance: region.ranks > 1 && work.mean > 0 && !region.mpi ? work.max / work.mean - 1 : undefined,
  };
  parent?.children.push(node);
  return node;
}

export const root = makeNode(summary.whole, -1, null);
export const nodes = [];
summary.regions.forEach((region, index) => nodes.push(makeNode(region, index, nodes[region.parent] ?? root)));

// Undefined for time that was handed over, and that the run cannot have held.
export function shareOf(node) {
  if (node.region.handed_over_ns && node.weight > root.weight) {
    return undefined;
  }
  return root.weight > 0 ? node.weight / root.weight : 0;
}

// Whether the slowest rank's extra work is large both for the region and for the run.
export const isUneven = (node) => node.imbalance >= 0.1 && node.excess >= 0.01 * elapsed;

// From the node's parent up to the root.
export function ancestorsOf(node, most = Infinity) {
  const ancestors = [];
  for (let above = node.parent; above && ancestors.length < most; above = above.parent) {
    ancestors.push(above);
  }
  return ancestors;
}

// A long path keeps only its end.
export function pathOf(node) {
  const above = ancestorsOf(node, PATH_PARTS - 1).filter((ancestor) => ancestor !== root);
  const names = [...above.reverse().map((ancestor) => shorten(ancestor.name, 40)), node.name];
  return (node.depth > PATH_PARTS ? "… › " : "") + names.join(" › ");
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
