// Work, waiting and transfer per rank, as stacked bars.
import {
  AXIS_WIDTH, CHART_TOP, chartText, explore, largestOf, openChart, placeChart, timeAxis,
} from "./chart.js";
import { byId, setLegend, setNote, svg } from "./dom.js";
import { duration, percent } from "./format.js";
import { summary } from "./model.js";
import { binningNote, describeBin, nameWidth, rankAxis } from "./rank_axis.js";

const BARS_HEIGHT = 210;

// Each is a key of a bin, and a tone.
const BAR_PARTS = [["work", "Work"], ["wait", "Waiting"], ["transfer", "Transfer"], ["io", "File I/O"]];

// The summary counts file calls in a bin's transfer and work too.
function withIoApart(bin) {
  const { work, transfer = 0, io = 0, io_outside_mpi: outside = 0 } = bin;
  return { ...bin, work: work - outside, transfer: transfer - io, io: io + outside };
}

const timeOfBin = (bin) => BAR_PARTS.reduce((sum, [key]) => sum + (bin[key] ?? 0), 0);

function stackedBar({ bin: stored, start, size }, y) {
  const bin = withIoApart(stored);
  if (bin.ranks === 0) {
    return [chartText("×", start + size / 2, y(0) - 8, "middle")];
  }
  const margin = size > 30 ? size * 0.15 : 0;
  let below = 0;
  return BAR_PARTS.filter(([key]) => bin[key] > 0).map(([key]) => {
    const [foot, top] = [y(below), y(below + bin[key])];
    below += bin[key];
    const box = { x: start + margin, y: top, width: size - 2 * margin - 1, height: foot - top };
    return svg("rect", { class: key, ...box });
  });
}

function describeBar({ bin: stored }) {
  const bin = withIoApart(stored);
  const line = ([key, label]) => `${label}: ${duration(bin[key])} (${percent(bin[key] / timeOfBin(bin))})`;
  return [describeBin(bin), ...BAR_PARTS.filter(([key]) => bin[key] > 0).map(line)];
}

export function drawRankBars() {
  if (summary.bins.length < 2) {
    return;
  }
  const split = summary.whole.mpi_ns !== undefined;
  const title = split ? "Work, waiting and transfer per rank" : "Time per rank";
  const width = openChart("ranks");
  const besideMap = byId("ranks-section").offsetLeft > byId("by-rank").offsetLeft;
  const bottom = Math.max(BARS_HEIGHT, besideMap ? byId("heat").clientHeight - 12 : 0);
  const ranks = rankAxis(besideMap ? AXIS_WIDTH : nameWidth(width), width, bottom);
  const longest = largestOf(summary.bins.map(withIoApart).map(timeOfBin));
  const times = timeAxis(longest, ranks.left, ranks.right, bottom);
  const bars = ranks.columns.flatMap((column) => stackedBar(column, times.y));
  const chart = placeChart("ranks", title, width, ranks.bottom, [...times.marks, ...bars, ...ranks.marks]);
  const rows = [{ start: CHART_TOP, size: bottom - CHART_TOP }];
  explore(chart, { columns: ranks.columns, rows, describe: describeBar });

  byId("ranks-title").textContent = title;
  const hasIo = summary.bins.some((bin) => withIoApart(bin).io > 0);
  setLegend("ranks-legend", BAR_PARTS.filter(([key]) => (key === "io" ? hasIo : split)));
  setNote(
    "ranks-note",
    split && "Work is time outside MPI. Waiting for other ranks is an estimate; transfer is the rest of MPI.",
    hasIo && "File I/O is shown apart from them.",
    !split && "Link with ticktree-pmpi to split this into work, waiting and transfer.",
    binningNote(),
  );
}
