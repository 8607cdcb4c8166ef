// Regions by rank. A cell's colour is its difference from the mean of its row.
import { chartText, explore, fitText, largestOf, openChart, placeChart } from "./chart.js";
import { byId, setLegend, setNote, svg } from "./dom.js";
import { count, counted, duration, percent, signed } from "./format.js";
import { revealInIcicle } from "./icicle.js";
import { descend, elapsed, nodes, pathOf, root, summary } from "./model.js";
import { binningNote, describeBin, nameWidth, rankAxis } from "./rank_axis.js";
import { follow, matchesSearch, view } from "./view.js";

const FEW_RANKS = 8; // up to which the map and the bars fit side by side
const HEAT_ROWS = 24;
const HEAT_ROW_HEIGHT = 20;
const NARROWEST_VALUE = 54;
const PERCENT_LIMITS = [0.05, 0.2, 0.5];
const TIME_LIMITS = [0.1, 0.3, 0.6]; // shares of the largest difference

// The colours span at least this share of the run, so that an even run looks even.
const LEAST_SPAN = 0.02;

const hasBins = (node) => node.region.by_bin?.length === summary.bins.length;

function heatRow(node) {
  const times = node.region.by_bin;
  const entered = times.filter((time) => time > 0);
  const mean = entered.reduce((sum, time) => sum + time, 0) / Math.max(1, entered.length);
  return { node, times, mean, spread: largestOf(entered.map((time) => Math.abs(time - mean))) };
}

// The chosen region, those of the first findings, the most uneven, and then the largest; in the tree's order.
function pickRows(candidates) {
  const named = summary.findings.slice(0, HEAT_ROWS / 3).map((finding) => finding.region);
  const uneven = candidates.filter((row) => row.spread >= LEAST_SPAN * elapsed * TIME_LIMITS[0]);
  const wanted = new Set([
    ...candidates.filter(({ node }) => node === view.chosen || named.includes(node.index)),
    ...uneven.sort((a, b) => b.spread - a.spread).slice(0, HEAT_ROWS / 2),
    ...[...candidates].sort((a, b) => b.node.weight - a.node.weight),
  ]);
  const rows = [...wanted].slice(0, HEAT_ROWS).sort((a, b) => a.node.index - b.node.index);

  const indents = new Map();
  return rows.map((row, place) => {
    const indent = (indents.get(row.node.parent) ?? -1) + 1;
    indents.set(row.node, indent);
    return { ...row, indent, start: place * HEAT_ROW_HEIGHT + 1, size: HEAT_ROW_HEIGHT };
  });
}

function heatScale(rows) {
  if (byId("heat-scale").value === "percent") {
    return { limits: PERCENT_LIMITS, format: percent, difference: (time, mean) => time / mean - 1 };
  }
  const span = Math.max(largestOf(rows.map((row) => row.spread)), LEAST_SPAN * elapsed);
  const limits = TIME_LIMITS.map((share) => Number((share * span).toPrecision(1)));
  return { limits, format: duration, difference: (time, mean) => time - mean };
}

function heatTone(difference, limits) {
  const level = limits.filter((limit) => Math.abs(difference) >= limit).length;
  return level === 0 ? "neutral" : `${difference < 0 ? "below" : "above"}-${level}`;
}

function heatCell(row, column, scale) {
  const time = row.times[column.index];
  const centre = [column.start + column.size / 2, row.start + row.size / 2];
  if (time === 0) {
    return [chartText(column.bin.ranks === 0 ? "×" : "·", ...centre, "middle")];
  }
  const tone = heatTone(scale.difference(time, row.mean), scale.limits);
  return [
    svg("rect", { class: tone, x: column.start, y: row.start, width: column.size - 1, height: row.size - 1 }),
    column.size >= NARROWEST_VALUE && chartText(duration(time), ...centre, "middle", `value ${tone}`),
  ];
}

// Cut at their ends, the sites of one program would all read "MPI_Send in MODEL::…".
const briefName = ({ name, region }) => (region.mpi ? name.replace(/^MPI_(\w+ in )(.*::)?/, "$1") : name);

function heatLabel({ node, indent, start, size }, width) {
  const x = 10 * Math.min(indent, 8);
  const chosen = node === view.chosen;
  const orphan = indent === 0 && node.parent !== root && node !== view.zoom;
  const name = fitText((orphan ? "… › " : "") + briefName(node), (width - x - 10) * (chosen ? 0.85 : 1));
  return chartText(name, x, start + size / 2, "start", chosen ? "chosen" : "label");
}

function describeHeat({ bin, index }, { node, times, mean }) {
  const time = times[index];
  const difference = `${signed(time - mean, duration)} (${signed(time / mean - 1, percent)})`;
  const value = time > 0 ? `${duration(time)}, ${difference} from the mean` : "Not entered";
  return [pathOf(node), describeBin(bin), bin.ranks > 0 && value];
}

function drawHeatLegend({ limits, format }) {
  const entry = (limit) => [heatTone(limit, limits), signed(limit, format)];
  const below = limits.map((limit) => -limit).reverse();
  setLegend("heat-legend", [...below.map(entry), ["neutral", "mean"], ...limits.map(entry)]);
}

export function drawHeatMap() {
  if (summary.bins.length < 2 || !nodes.some(hasBins)) {
    return;
  }
  const width = openChart("heat");
  const inView = [view.zoom, ...descend(view.zoom)].filter((node) => node !== root && matchesSearch(node));
  const rows = pickRows(inView.filter(hasBins).map(heatRow));
  const scale = heatScale(rows);
  const axis = rankAxis(nameWidth(width), width, rows.length * HEAT_ROW_HEIGHT + 1);
  const chart = placeChart("heat", "Regions by rank", width, axis.bottom, [
    ...rows.flatMap((row) => axis.columns.flatMap((column) => heatCell(row, column, scale))),
    ...rows.map((row) => heatLabel(row, axis.left)),
    ...axis.marks,
  ]);
  if (rows.length > 0) {
    const choose = (row) => revealInIcicle(row.node);
    explore(chart, { columns: axis.columns, rows, describe: describeHeat, choose });
  }
  drawHeatLegend(scale);
  setNote(
    "heat-note",
    "Colour is the difference from the row's mean.",
    binningNote(),
    rows.some((row) => row.times.includes(0)) && "A dot: not entered.",
    summary.bins.some((bin) => bin.ranks === 0) && "A cross: no results.",
    rows.length < nodes.length &&
      `The ${count(rows.length)} largest or most uneven of ${counted(nodes.length, "region")}; ` +
        "zoom or search for others.",
  );
}

export function startHeatMap() {
  byId("by-rank").classList.toggle("few", summary.bins.length <= FEW_RANKS && nodes.some(hasBins));
  byId("by-rank").hidden = summary.bins.length < 2;
  byId("heat-scale").addEventListener("change", drawHeatMap);
  follow(["chosen", "zoom", "search"], drawHeatMap);
}
