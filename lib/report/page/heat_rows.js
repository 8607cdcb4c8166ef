// Which regions the heat map shows. That never depends on the chosen region, so a click leaves them alone.
import { largestOf } from "./chart.js";
import { crash, hasCrashed } from "./ending.js";
import { descend, elapsed, holdsRank, root, summary } from "./model.js";
import { isUnderMatch } from "./search.js";
import { view } from "./state.js";

export const HEAT_ROWS = 24;
const ALIKE_SHARE = 0.05; // of the parent's time
const UNEVEN_SHARE = 0.002; // of the run

export const hasBins = (node) => node.region.by_bin?.length === summary.bins.length;

// What a cell's colour stands for: its slowest rank where that is known, lest its neighbours hide it.
export function tellingTime({ region }, index) {
  const bin = summary.bins[index];
  return holdsRank(bin, region.wall_ns.max_rank) ? region.wall_ns.max : region.by_bin[index];
}

// What colours are set against. Ranks that crashed would make all others seem slow.
export function usualTime({ region }) {
  const survivors = crash
    ? region.by_bin.filter((time, at) => time > 0 && !hasCrashed(summary.bins[at]))
    : [];
  return survivors.length > 0 ? survivors.reduce((a, b) => a + b) / survivors.length : region.wall_ns.mean;
}

// The largest difference from the mean.
export function spreadOf(node) {
  const differenceIn = (bin, index) => {
    const counts = node.region.by_bin[index] > 0 && !hasCrashed(bin);
    return counts ? Math.abs(tellingTime(node, index) - usualTime(node)) : 0;
  };
  node.spread ??= largestOf(summary.bins.map(differenceIn));
  return node.spread;
}

function repeatsParent({ region, parent }) {
  const isAlike = (time, index) => Math.abs(time - region.by_bin[index]) <= ALIKE_SHARE * time;
  return parent !== root && hasBins(parent) && parent.region.by_bin.every(isAlike);
}

// Those of the first findings, the most uneven, and then the largest; in the tree's order.
export function heatNodes() {
  const inView = [view.zoom, ...descend(view.zoom)];
  const all = inView.filter((node) => node !== root && hasBins(node) && isUnderMatch(node));
  if (all.length <= HEAT_ROWS) {
    return all;
  }
  const named = summary.findings.slice(0, HEAT_ROWS / 3).map((finding) => finding.region);
  const kept = new Set(all);
  const distinct = all.filter((node) => !kept.has(node.parent) || !repeatsParent(node));
  const uneven = distinct.filter((node) => spreadOf(node) >= UNEVEN_SHARE * elapsed);
  const wanted = new Set([
    ...all.filter((node) => named.includes(node.index)),
    ...uneven.sort((a, b) => spreadOf(b) - spreadOf(a)).slice(0, HEAT_ROWS / 2),
    ...distinct.sort((a, b) => b.weight - a.weight),
  ]);
  return [...wanted].slice(0, HEAT_ROWS).sort((a, b) => a.index - b.index);
}
