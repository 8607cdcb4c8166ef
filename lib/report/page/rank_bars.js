// Work, waiting and transfer per rank, as stacked bars; and what sets the chosen rank apart.
import {
  AXIS_WIDTH, CHART_TOP, chartBox, chartText, chartWidth, drawChart, largestOf, timeAxis,
} from "./chart.js";
import { byId, html, joined, setChildren, setLegend, setNote } from "./dom.js";
import { crash, hasCrashed } from "./ending.js";
import { duration, percent, signed } from "./format.js";
import { hasBins } from "./heat_rows.js";
import { elapsed, holdsRank, nodes, root, summary, workOf } from "./model.js";
import { axisNotes, describeBin, nameWidth, rankAxis, rankIn } from "./rank_axis.js";
import { changeView, follow, view } from "./state.js";
import { regionLink } from "./view.js";

const BARS_HEIGHT = 210;
const EXCESSES_NAMED = 3;
const NOTABLE_EXCESS = 0.01; // of the run

const isSplit = summary.whole.mpi_ns !== undefined;

// Each is a tone and its meaning.
const BAR_PARTS = [
  ["work", isSplit ? "Work" : "Time"],
  ["wait", "Waiting"],
  ["transfer", "Transfer"],
  ["io", "File I/O"],
  ["after", "After the crash"],
];

// The summary counts file calls in a bin's transfer and work too, and the hang after a crash as MPI.
function partsOf(bin) {
  const { work, wait = 0, transfer = 0, io = 0, io_outside_mpi: outside = 0 } = bin;
  const parts = { work: work - outside, wait, transfer: transfer - io, io: io + outside, after: 0 };
  const total = work + wait + transfer;
  if (crash?.time !== undefined && hasCrashed(bin)) {
    parts.after = Math.max(0, elapsed - Math.max(total, crash.time));
  } else if (crash?.time < total) {
    for (const key of ["wait", "transfer"]) {
      const taken = Math.min(parts[key], total - crash.time - parts.after);
      parts[key] -= taken;
      parts.after += taken;
    }
  }
  return BAR_PARTS.map(([tone, meaning]) => ({ tone, meaning, time: parts[tone] })).filter(
    ({ time }) => time > 0,
  );
}

const timeOfBin = (bin) => partsOf(bin).reduce((sum, { time }) => sum + time, 0);

function stackedBar({ bin, x, width }, y) {
  if (bin.ranks === 0) {
    return chartText("×", x + width / 2, y(0) - 8, "middle");
  }
  const margin = width > 30 ? width * 0.15 : Math.min(0.5, width / 10);
  let below = 0;
  return partsOf(bin).map(({ tone, time }) => {
    const [foot, top] = [y(below), y(below + time)];
    below += time;
    return chartBox(tone, { x: x + margin, y: top, width: width - 2 * margin, height: foot - top });
  });
}

function describeBar({ bin }) {
  const line = ({ meaning, time }) => `${meaning}: ${duration(time)} (${percent(time / timeOfBin(bin))})`;
  const { max, max_rank: busiest } = workOf(root.region);
  const hidesBusiest = bin.last_rank > bin.first_rank && holdsRank(bin, busiest);
  return [
    describeBin(bin),
    ...partsOf(bin).map(line),
    hidesBusiest && `Rank ${busiest} works most: ${duration(max)}`,
  ];
}

// The regions whose own time is furthest above the mean on a rank.
function excessesOn(rank, index) {
  const excessOf = ({ region }) => {
    const { max, max_rank: slowest } = region.wall_ns;
    const time = slowest === rank ? max : region.by_bin[index];
    return time - (region.wall_ns.mean * region.ranks) / root.region.ranks;
  };
  const ownExcess = (node) =>
    node.children.filter(hasBins).reduce((own, child) => own - excessOf(child), excessOf(node));
  const excesses = nodes.filter(hasBins).map((node) => [node, Math.min(ownExcess(node), excessOf(node))]);
  return excesses.filter(([, excess]) => excess >= NOTABLE_EXCESS * elapsed).sort((a, b) => b[1] - a[1]);
}

function drawChosenRank() {
  const index = summary.bins.findIndex((bin) => holdsRank(bin, view.rank));
  if (index < 0) {
    setChildren("rank");
    return;
  }
  const [name, ...figures] = describeBar({ bin: summary.bins[index] }).filter((line) => line);
  const excesses = excessesOn(view.rank, index).slice(0, EXCESSES_NAMED);
  const links = excesses.map(([node, excess]) => [regionLink(node), ` (${signed(excess, duration)})`]);
  setChildren(
    "rank",
    html("h3", {}, name),
    html("p", {}, figures.join(" · ")),
    links.length > 0 && html("p", {}, "Furthest above the mean of all ranks: ", joined(links, ", ")),
  );
}

function drawRankBars() {
  const width = chartWidth("ranks");
  const besideMap = byId("ranks-section").offsetLeft > byId("by-rank").offsetLeft;
  const linesUp = !besideMap && !byId("heat-section").hidden;
  const bottom = Math.max(BARS_HEIGHT, besideMap ? byId("heat").clientHeight - 110 : 0);
  const ranks = rankAxis(linesUp ? nameWidth(width) : AXIS_WIDTH, width, bottom);
  const times = timeAxis(largestOf(summary.bins.map(timeOfBin)), ranks.left, ranks.right, bottom);
  drawChart("ranks", {
    label: byId("ranks-title").textContent,
    width,
    height: ranks.bottom,
    marks: [times.marks, ranks.columns.map((column) => stackedBar(column, times.y)), ranks.marks],
    cells: [ranks.columns.map((column) => ({ ...column, y: CHART_TOP, height: bottom - CHART_TOP }))],
    describe: describeBar,
    choose: ({ bin }) => changeView({ rank: rankIn(bin, workOf(root.region)) }),
  });
  drawChosenRank();
}

export function startRankBars() {
  if (summary.bins.length < 2) {
    return;
  }
  const tones = new Set(summary.bins.flatMap(partsOf).map(({ tone }) => tone));
  byId("by-rank").hidden = false;
  byId("ranks-section").hidden = false;
  byId("ranks-title").textContent = isSplit ? "Work, waiting and transfer per rank" : "Time per rank";
  setLegend("ranks-legend", tones.size > 1 ? BAR_PARTS.filter(([tone]) => tones.has(tone)) : []);
  setNote(
    "ranks-note",
    isSplit &&
      "Work is time outside MPI. Waiting for other ranks is an estimate; transfer is the rest of MPI.",
    tones.has("io") && "File I/O is shown apart from them.",
    !isSplit && "Link with ticktree-pmpi to split this into work, waiting and transfer.",
    ...axisNotes(),
  );
  follow(["rank", "width"], drawRankBars);
}
