// The axis of ranks, grouped by host. The heat map and the bars share it, so that their columns line up.
import { chartBox, chartText, fitText, textWidth } from "./chart.js";
import { svg } from "./dom.js";
import { hasCrashed } from "./ending.js";
import { displayName } from "./format.js";
import { holdsRank, summary } from "./model.js";
import { view } from "./state.js";

const HOST_GAP = 4;
const LONGEST_SLANT = 100;

export const isBinned = summary.bins.some((bin) => bin.last_rank > bin.first_rank);

// A domain that all hosts share tells none apart.
const domainOf = (name) => name.match(/^[^.]+(\.[a-z].*)$/i)?.[1] ?? "";
const domains = new Set(summary.hosts.map(({ name }) => domainOf(name)));

export function briefHost(name) {
  return displayName(domains.size === 1 ? name.slice(0, name.length - domainOf(name).length) : name);
}

const hostLabel = (bin) =>
  bin.ranks === 0 ? "missing" : briefHost(bin.host) + (bin.mixed_hosts ? " +" : "");

function groupByHost() {
  const groups = new Map();
  summary.bins.forEach((bin, index) => {
    const label = hostLabel(bin);
    groups.set(label, [...(groups.get(label) ?? []), { bin, index }]);
  });
  return [...groups].map(([label, members]) => ({ label, members }));
}

export function describeBin(bin) {
  const isOne = bin.first_rank === bin.last_rank;
  const ranks = isOne ? `Rank ${bin.first_rank}` : `Ranks ${bin.first_rank}–${bin.last_rank}`;
  if (bin.ranks === 0) {
    return `${ranks}: no results`;
  }
  const crashed = hasCrashed(bin) ? `, ${isOne ? "which" : "of which some"} crashed` : "";
  return `${ranks} on ${displayName(bin.host)}${bin.mixed_hosts ? " and other hosts" : ""}${crashed}`;
}

// The rank that a column leads to: the one with the most of `stat`, if it is there.
export const rankIn = (bin, stat) => (holdsRank(bin, stat.max_rank) ? stat.max_rank : bin.first_rank);

export function axisNotes() {
  const mixed = summary.bins.some((bin) => bin.mixed_hosts) ? "; + marks those on more than one host" : "";
  return [
    isBinned && `A column is the mean of neighbouring ranks${mixed}.`,
    summary.bins.some(hasCrashed) && "A † marks a crash.",
    summary.bins.some((bin) => bin.ranks === 0) && "A cross: no results.",
  ];
}

function rankLabels(columns, y) {
  const widest = textWidth(String(summary.run.ranks - 1)) + 10;
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(widest / columns[0].width)));
  return columns.map(({ bin, x, width }, place) => {
    const text = (place % stride === 0 ? String(bin.first_rank) : "") + (hasCrashed(bin) ? "†" : "");
    return text && chartText(text, x + width / 2, y, "middle");
  });
}

function hostLabels(groups, y, slanted) {
  let labelledAt = -Infinity;
  return groups.map(({ label, x, width }) => {
    const middle = x + width / 2;
    const bracket = svg("line", { class: "bracket", x1: x, x2: x + width, y1: y, y2: y });
    if (middle - labelledAt < 17) {
      return bracket;
    }
    labelledAt = middle;
    const room = slanted ? Math.min(LONGEST_SLANT, middle * Math.SQRT2 - 8) : width;
    const text = chartText(fitText(label, room), middle, y + 11, slanted ? "end" : "middle");
    if (slanted) {
      text.setAttribute("transform", `rotate(-45 ${middle} ${y + 11})`);
    }
    return [bracket, text];
  });
}

// Room for the names of regions.
export const nameWidth = (width) => Math.min(280, Math.round(width / 3));

// Lays the bins out from `left` to `width`, with labels below `top`. A column is {bin, index, x, width}.
export function rankAxis(left, width, top) {
  const groups = groupByHost();
  const room = width - left - 12;
  const gap = Math.min(HOST_GAP, room / groups.length / 8);
  const size = (room - gap * groups.length) / summary.bins.length;
  const columns = [];
  groups.forEach((group, place) => {
    group.x = left + columns.length * size + place * gap;
    group.width = group.members.length * size;
    columns.push(...group.members.map((member, at) => ({ ...member, x: group.x + at * size, width: size })));
  });

  const slanted = groups.some((group) => Math.min(textWidth(group.label), LONGEST_SLANT) > group.width);
  const slant = Math.min(LONGEST_SLANT, Math.max(...groups.map((group) => textWidth(group.label))));
  const chosen = columns.find(({ bin }) => holdsRank(bin, view.rank));
  const marks = [
    chosen && chartBox("picked", { x: chosen.x, y: 1, width: size, height: top + 19 }),
    chartText("rank", left - 18, top + 11, "end"),
    !slanted && chartText("host", left - 18, top + 32, "end"),
    rankLabels(columns, top + 11),
    hostLabels(groups, top + 21.5, slanted),
  ];
  const right = columns.at(-1).x + size;
  return { columns, marks, left, right, bottom: top + 42 + (slanted ? slant * Math.SQRT1_2 : 0) };
}
