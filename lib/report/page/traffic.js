// Who sends how much to whom, point to point.
import {
  AXIS_WIDTH, CHART_TOP, chartBox, chartText, chartWidth, drawChart, largestOf, mapCell, textWidth,
} from "./chart.js";
import { setLegend, setNote } from "./dom.js";
import { byteSize, count, counted } from "./format.js";
import { summary } from "./model.js";
import { changeView, follow } from "./state.js";

const MOST_BINS = 64;
const MATRIX_SIDE = 448;
const MATRIX_TOP = 40;
const MATRIX_LEFT = AXIS_WIDTH + 16;
const LARGE_CELL = { width: 72, height: 28 };

// Each tone starts at this share of the largest cell.
const TRAFFIC_TONES = [
  ["below-3", 0.5],
  ["below-2", 0.05],
  ["below-1", 0],
];

const { links: flows = [], world_ranks: worldRanks } = summary.traffic ?? {};
const largestFlow = largestOf(flows.map((flow) => flow.bytes));

function worldBins(start, room, largest) {
  const bins = Math.min(worldRanks, MOST_BINS);
  const size = Math.min(largest, room / bins);
  return Array.from({ length: bins }, (_, index) => {
    const [first, end] = [index, index + 1].map((bin) => Math.ceil((bin * worldRanks) / bins));
    const name = end - first > 1 ? `ranks ${first}–${end - 1}` : `rank ${first}`;
    return { index, first, name, start: start + index * size, size };
  });
}

function binLabels(bins, room, place) {
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(room / bins[0].size)));
  const labelled = bins.filter(({ index }) => index % stride === 0);
  return labelled.map(({ first, start, size }) => place(String(first), start + size / 2));
}

function flowMarks(cell) {
  const [tone] = TRAFFIC_TONES.find(([, share]) => cell.flow.bytes >= share * largestFlow);
  return mapCell(tone, cell, byteSize(cell.flow.bytes));
}

function describeFlow({ from, to, flow }) {
  const amount = flow ? `${byteSize(flow.bytes)} in ${counted(flow.messages, "message")}` : "Nothing";
  return [`From ${from.name} to ${to.name}`, amount];
}

function drawMatrix() {
  const width = chartWidth("traffic");
  const side = Math.min(MATRIX_SIDE, width - MATRIX_LEFT - 12);
  const columns = worldBins(MATRIX_LEFT, side, LARGE_CELL.width);
  const rows = worldBins(MATRIX_TOP, side, LARGE_CELL.height);
  const [across, down] = [columns, rows].map((bins) => bins.length * bins[0].size);
  const cellAt = (from, to) => ({ from, to, x: to.start, y: from.start, width: to.size, height: from.size });
  const cells = rows.map((from) => columns.map((to) => cellAt(from, to)));
  flows.forEach((flow) => (cells[flow.from_bin][flow.to_bin].flow = flow));
  const marks = [
    chartBox("neutral", { x: MATRIX_LEFT, y: MATRIX_TOP, width: across - 1, height: down - 1 }),
    cells
      .flat()
      .filter(({ flow }) => flow)
      .map(flowMarks),
    chartText("to", MATRIX_LEFT + across / 2, CHART_TOP, "middle"),
    chartText("from", 0, MATRIX_TOP + down / 2, "start"),
    binLabels(columns, textWidth(String(worldRanks - 1)) + 8, (text, x) => chartText(text, x, 30, "middle")),
    binLabels(rows, 16, (text, y) => chartText(text, MATRIX_LEFT - 6, y, "end")),
  ];
  // The ranks of a part of the world have other numbers in the rest of the page.
  const choose =
    worldRanks === summary.run.ranks ? ({ from }) => changeView({ rank: from.first }) : undefined;
  const grid = { cells, describe: describeFlow, choose };
  drawChart("traffic", {
    label: "Traffic between ranks",
    width,
    height: MATRIX_TOP + down + 4,
    marks,
    ...grid,
  });
}

export function startTraffic() {
  if (summary.traffic?.sizes.length > 0) {
    const entry = ([tone, share]) => [tone, share > 0 ? `From ${byteSize(share * largestFlow)}` : "Less"];
    setLegend("traffic-legend", [...TRAFFIC_TONES.map(entry), ["neutral", "Nothing"]]);
    setNote(
      "traffic-note",
      `Point-to-point bytes between the ${count(worldRanks)} ranks of MPI_COMM_WORLD.`,
      worldRanks > MOST_BINS && "A cell is the sum over neighbouring ranks.",
    );
    follow(["width"], drawMatrix);
  }
}
