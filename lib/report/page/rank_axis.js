// The axis of ranks, grouped by host. The heat map and the bars share it, so that their columns line up.
import { chartText, fitText, textWidth } from "./chart.js";
import { svg } from "./dom.js";
import { displayName, summary } from "./model.js";

const HOST_GAP = 4;
const LONGEST_SLANT = 110;

export const isBinned = summary.bins.some((bin) => bin.last_rank > bin.first_rank);

function hostLabel(bin) {
  if (bin.ranks === 0) {
    return "missing";
  }
  return displayName(bin.host) + (bin.mixed_hosts ? " +" : "");
}

function groupByHost() {
  const groups = new Map();
  summary.bins.forEach((bin, index) => {
    const label = hostLabel(bin);
    groups.set(label, [...(groups.get(label) ?? []), { bin, index }]);
  });
  return [...groups].map(([label, members]) => ({ label, members }));
}

export function describeBin(bin) {
  const ranks = isBinned ? `Ranks ${bin.first_rank}–${bin.last_rank}` : `Rank ${bin.first_rank}`;
  if (bin.ranks === 0) {
    return `${ranks}: no results`;
  }
  return `${ranks} on ${displayName(bin.host)}${bin.mixed_hosts ? " and other hosts" : ""}`;
}

export function binningNote() {
  const mixed = summary.bins.some((bin) => bin.mixed_hosts) ? "; + marks those on more than one host" : "";
  return isBinned && `A column is the mean of neighbouring ranks${mixed}.`;
}

function rankLabels(columns, y) {
  const widest = textWidth(String(summary.run.ranks - 1)) + 8;
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(widest / columns[0].size)));
  return columns
    .filter((_, place) => place % stride === 0)
    .map(({ bin, start, size }) => chartText(String(bin.first_rank), start + size / 2, y, "middle"));
}

function hostLabels(groups, y, slanted) {
  const stride = slanted ? Math.ceil(17 / Math.min(...groups.map((group) => group.size + HOST_GAP))) : 1;
  return groups.flatMap(({ label, start, size }, place) => {
    const middle = start + size / 2;
    const text = chartText(fitText(label, slanted ? LONGEST_SLANT : size), middle, y + 11, "middle");
    if (slanted) {
      text.setAttribute("text-anchor", "end");
      text.setAttribute("transform", `rotate(-45 ${middle} ${y + 11})`);
    }
    const bracket = svg("line", { class: "bracket", x1: start, x2: start + size - 1, y1: y, y2: y });
    return place % stride === 0 ? [bracket, text] : [bracket];
  });
}

// Room for the names of regions.
export const nameWidth = (width) => Math.min(230, Math.round(width / 3.5));

// Lays the bins out from `left` to `width`, with labels below `top`. A column is {bin, index, start, size}.
export function rankAxis(left, width, top) {
  const groups = groupByHost();
  const size = (width - left - 12 - HOST_GAP * groups.length) / summary.bins.length;
  const columns = [];
  groups.forEach((group, place) => {
    group.start = left + columns.length * size + place * HOST_GAP;
    group.size = group.members.length * size;
    columns.push(...group.members.map((member, at) => ({ ...member, start: group.start + at * size, size })));
  });

  const slanted = groups.some((group) => Math.min(textWidth(group.label), LONGEST_SLANT) > group.size);
  const slant = Math.min(LONGEST_SLANT, Math.max(...groups.map((group) => textWidth(group.label))));
  const marks = [
    chartText("rank", left - 26, top + 11, "end"),
    chartText("host", left - 26, top + 32, "end"),
    ...rankLabels(columns, top + 11),
    ...hostLabels(groups, top + 21.5, slanted),
  ];
  const right = columns.at(-1).start + size;
  return { columns, marks, left, right, bottom: top + 42 + (slanted ? slant * Math.SQRT1_2 : 0) };
}
