// Regions by rank. A cell's colour is its difference from the region's mean.
import { chartText, chartWidth, drawChart, fitText, largestOf, mapCell, textWidth } from "./chart.js";
import { byId, setLegend, setNote } from "./dom.js";
import { crash, hasCrashed } from "./ending.js";
import { count, counted, duration, percent, signed } from "./format.js";
import { hasBins, heatNodes, spreadOf, tellingTime, usualTime } from "./heat_rows.js";
import { elapsed, holdsRank, nodes, pathOf, placeOf, root, summary } from "./model.js";
import { axisNotes, describeBin, isBinned, nameWidth, rankAxis, rankIn } from "./rank_axis.js";
import { changeView, follow, view } from "./state.js";
import { choosing } from "./view.js";

const FEW_RANKS = 8; // up to which the map and the bars fit side by side
const HEAT_ROW_HEIGHT = 20;
const PERCENT_LIMITS = [0.05, 0.2, 0.5];
const TIME_LIMITS = [0.1, 0.3, 0.6]; // shares of the largest difference
const TOO_SMALL = "Too small to be kept by rank";

// The colours span at least this share of the run, so that an even run looks even.
const LEAST_SPAN = 0.02;

// Unless all regions have rows, a last one is kept for the chosen region.
function heatRows(shown) {
  const indents = new Map();
  const rows = shown.map((node, place) => {
    indents.set(node, (indents.get(node.parent) ?? -1) + 1);
    return { node, indent: indents.get(node), y: place * HEAT_ROW_HEIGHT + 1 };
  });
  const last = { node: view.region, indent: 0, y: (rows.length + 0.4) * HEAT_ROW_HEIGHT, isLast: true };
  return shown.length < nodes.length ? [...rows, last] : rows;
}

function heatScale(shown) {
  if (view.scale === "percent") {
    return { limits: PERCENT_LIMITS, format: percent, difference: (time, mean) => time / mean - 1 };
  }
  const span = Math.max(largestOf(shown.map(spreadOf)), LEAST_SPAN * elapsed);
  const limits = TIME_LIMITS.map((share) => Number((share * span).toPrecision(1)));
  return { limits, format: duration, difference: (time, mean) => time - mean };
}

function heatTone(difference, limits) {
  const level = limits.filter((limit) => Math.abs(difference) >= limit).length;
  return level === 0 ? "neutral" : `${difference < 0 ? "below" : "above"}-${level}`;
}

function heatMarks(cell, scale) {
  const { node, bin, index, x, y, width, height } = cell;
  const time = node.region.by_bin[index];
  if (time === 0) {
    return chartText(bin.ranks === 0 ? "×" : "·", x + width / 2, y + height / 2, "middle");
  }
  // A rank that crashed only seems fast.
  const difference = hasCrashed(bin) ? 0 : scale.difference(tellingTime(node, index), usualTime(node));
  return mapCell(heatTone(difference, scale.limits), cell, duration(time));
}

// Cut short, the sites of one program would all read "MPI_Send in MODEL::…".
const briefName = ({ name, region }) => (region.mpi ? name.replace(/^MPI_(\w+ in )(.*::)?/, "$1") : name);

function heatLabel({ node, indent, y, isLast }, width) {
  const x = 8 * Math.min(indent, 6);
  const room = 0.88 * (width - x - 6); // so that it also fits in bold
  const hasTitle = isLast && textWidth(`Chosen: ${briefName(node)}`) < room;
  const name = (hasTitle ? "Chosen: " : "") + briefName(node);
  const isOrphan = !isLast && indent === 0 && node.depth > 1 && node !== view.zoom;
  const placed =
    isOrphan && [`${name} in ${placeOf(node)}`, `… ${name}`].find((text) => textWidth(text) < room);
  const style = node === view.region ? "chosen" : "label";
  return chartText(placed || fitText(name, room), x, y + HEAT_ROW_HEIGHT / 2, "start", style);
}

function describeHeat({ node, bin, index }) {
  const { mean, max, max_rank: slowest } = node.region.wall_ns;
  const overRanks = `Mean over ranks: ${duration(mean)}`;
  if (!bin) {
    return [pathOf(node), overRanks, !hasBins(node) && TOO_SMALL];
  }
  const against = (time) => {
    return `${duration(time)}, ${signed(time - mean, duration)} (${signed(time / (mean || 1) - 1, percent)})`;
  };
  const time = node.region.by_bin[index];
  const isGroup = bin.last_rank > bin.first_rank;
  return [
    pathOf(node),
    describeBin(bin),
    bin.ranks > 0 && (time > 0 ? (isGroup ? "Their mean: " : "") + against(time) : "Not entered"),
    isGroup && holdsRank(bin, slowest) && `Rank ${slowest}, the slowest: ${against(max)}`,
    overRanks,
  ];
}

function chooseHeat({ node, bin }) {
  changeView({ ...choosing(node), ...(bin && { rank: rankIn(bin, node.region.wall_ns) }) });
}

const hasDots = ({ region }) => summary.bins.some((bin, at) => bin.ranks > 0 && region.by_bin[at] === 0);

function drawHeatNotes(shown, { limits, format }) {
  const entry = (limit) => [heatTone(limit, limits), signed(limit, format)];
  const below = limits.map((limit) => -limit).reverse();
  setLegend("heat-legend", [...below.map(entry), ["neutral", "mean"], ...limits.map(entry)]);
  const which = `${count(shown.length)} of ${counted(nodes.length, "region")}, the largest or most uneven`;
  setNote(
    "heat-note",
    `Colour is the difference from the mean over ${crash ? "the surviving " : ""}ranks.`,
    ...axisNotes(),
    isBinned && "The slowest rank colours its column alone.",
    shown.some(hasDots) && "A dot: not entered.",
    shown.length === 0 && "No region here is large enough to be kept by rank.",
    shown.length > 0 && shown.length < nodes.length && `${which}; zoom or search for others.`,
  );
}

function drawHeatMap() {
  const width = chartWidth("heat");
  const shown = heatNodes();
  const rows = heatRows(shown);
  const scale = heatScale(shown);
  const axis = rankAxis(nameWidth(width), width, rows.at(-1).y + HEAT_ROW_HEIGHT);
  const cells = rows.map(({ node, y }) => {
    const columns = [{ x: 1, width: axis.left - 2 }, ...(hasBins(node) ? axis.columns : [])];
    return columns.map((column) => ({ ...column, node, y, height: HEAT_ROW_HEIGHT }));
  });
  const lacking = rows.find(({ node }) => !hasBins(node) && node !== root);
  const marks = [
    cells.flat().map((cell) => cell.bin && heatMarks(cell, scale)),
    rows.map((row) => heatLabel(row, axis.left)),
    lacking && chartText(TOO_SMALL, axis.left + 4, lacking.y + HEAT_ROW_HEIGHT / 2, "start"),
    axis.marks,
  ];
  const grid = { cells, describe: describeHeat, choose: chooseHeat };
  drawChart("heat", { label: "Regions by rank", width, height: axis.bottom, marks, ...grid });
  byId("heat-scale").value = view.scale;
  drawHeatNotes(shown, scale);
}

export function startHeatMap() {
  if (summary.bins.length > 1 && nodes.some(hasBins)) {
    byId("by-rank").classList.toggle("pair", summary.bins.length <= FEW_RANKS);
    ["by-rank", "heat-section", "ranks-section"].forEach((id) => (byId(id).hidden = false));
    byId("heat-scale").addEventListener("change", ({ target }) => changeView({ scale: target.value }));
    follow(["region", "zoom", "search", "rank", "scale", "width"], drawHeatMap);
  }
}
