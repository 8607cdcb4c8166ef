// Point-to-point messages: their sizes, and who sends how much to whom.
import {
  AXIS_WIDTH, CHART_TOP, chartText, explore, largestOf, openChart, placeChart, roundUp, textWidth,
} from "./chart.js";
import { byId, setLegend, setNote, svg } from "./dom.js";
import { byteSize, count, counted, percent } from "./format.js";
import { summary } from "./model.js";

const SIZES_BOTTOM = 170;
const WIDEST_SIZE = 72;
const SIZE_LABEL_WIDTH = 52;
const MOST_BINS = 64;
const MATRIX_SIDE = 448;
const MATRIX_TOP = 40;
const LARGE_CELL = { width: 72, height: 28 };
const NARROWEST_BYTES = 56;

// Each tone starts at this share of the largest cell.
const TRAFFIC_TONES = [["below-3", 0.5], ["below-2", 0.05], ["below-1", 0]];

const totalOf = (flows, key) => flows.reduce((sum, flow) => sum + flow[key], 0);
const powerOfTwo = (bytes) => byteSize(bytes).replace(/\.0+ /, " ");

// With the sizes that no message has, between the least and the largest.
function sizeClasses(sizes) {
  const known = new Map(sizes.map((size) => [size.min_bytes, size]));
  const classes = [];
  for (let least = sizes[0].min_bytes; least <= sizes.at(-1).min_bytes; least = Math.max(1, 2 * least)) {
    classes.push({ messages: 0, bytes: 0, ...known.get(least), least });
  }
  return classes;
}

function shareAxis(largest, right) {
  const interval = roundUp(largest / 5);
  const y = (share) => SIZES_BOTTOM - ((SIZES_BOTTOM - CHART_TOP) * share) / largest;
  const marks = [];
  for (let tick = 0; tick * interval <= largest; tick++) {
    const level = Math.round(y(tick * interval)) + 0.5;
    marks.push(svg("line", { x1: AXIS_WIDTH, x2: right, y1: level, y2: level }));
    marks.push(chartText(`${Number((100 * tick * interval).toPrecision(6))}%`, AXIS_WIDTH - 8, level, "end"));
  }
  return { y, marks };
}

function drawSizes(sizes) {
  const width = openChart("sizes");
  const shareOf = (flow, key) => flow[key] / Math.max(1, totalOf(sizes, key));
  const classes = sizeClasses(sizes);
  const size = Math.min(WIDEST_SIZE, (width - AXIS_WIDTH - 12) / classes.length);
  const columns = classes.map((flow, place) => ({ ...flow, start: AXIS_WIDTH + place * size, size }));
  const shares = sizes.flatMap((flow) => [shareOf(flow, "messages"), shareOf(flow, "bytes")]);
  const axis = shareAxis(largestOf(shares) || 1, AXIS_WIDTH + columns.length * size);
  const bar = (column, key, tone, x) => {
    const height = column[key] > 0 ? Math.max(1, SIZES_BOTTOM - axis.y(shareOf(column, key))) : 0;
    return svg("rect", { class: tone, x, y: SIZES_BOTTOM - height, width: 0.4 * size, height });
  };
  const stride = Math.ceil(SIZE_LABEL_WIDTH / size);
  const chart = placeChart("sizes", "Message sizes", width, SIZES_BOTTOM + 24, [
    ...axis.marks,
    ...columns.map((column) => bar(column, "messages", "work", column.start + 0.1 * size)),
    ...columns.map((column) => bar(column, "bytes", "wait", column.start + 0.5 * size)),
    ...columns
      .filter((_, place) => place % stride === 0)
      .map(({ least, start }) => chartText(powerOfTwo(least), start + size / 2, SIZES_BOTTOM + 13, "middle")),
  ]);
  const describe = (column) => [
    column.least === 0 ? "Empty" : `${powerOfTwo(column.least)} to under ${powerOfTwo(2 * column.least)}`,
    `${counted(column.messages, "message")} (${percent(shareOf(column, "messages"))})`,
    `${byteSize(column.bytes)} (${percent(shareOf(column, "bytes"))})`,
  ];
  explore(chart, { columns, rows: [{ start: CHART_TOP, size: SIZES_BOTTOM - CHART_TOP }], describe });
  setLegend("sizes-legend", [["work", "Share of messages"], ["wait", "Share of bytes"]]);
  setNote(
    "sizes-note",
    `${counted(totalOf(sizes, "messages"), "message")} with ${byteSize(totalOf(sizes, "bytes"))}.`,
    "A size reaches up to the next power of two. Collectives are not counted.",
  );
}

function worldBins(ranks, start, largest) {
  const bins = Math.min(ranks, MOST_BINS);
  const size = Math.min(largest, Math.floor(MATRIX_SIDE / bins));
  return Array.from({ length: bins }, (_, index) => {
    const [first, end] = [index, index + 1].map((bin) => Math.ceil((bin * ranks) / bins));
    const name = end - first > 1 ? `ranks ${first}–${end - 1}` : `rank ${first}`;
    return { index, first, name, start: start + index * size, size };
  });
}

function binLabels(bins, room, place) {
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(room / bins[0].size)));
  const labelled = bins.filter(({ index }) => index % stride === 0);
  return labelled.map(({ first, start, size }) => place(String(first), start + size / 2));
}

function linkMarks(bytes, most, column, row) {
  const [tone] = TRAFFIC_TONES.find(([, share]) => bytes >= share * most);
  const centre = [column.start + column.size / 2, row.start + row.size / 2];
  return [
    svg("rect", { class: tone, x: column.start, y: row.start, width: column.size - 1, height: row.size - 1 }),
    column.size >= NARROWEST_BYTES && chartText(byteSize(bytes), ...centre, "middle", `value ${tone}`),
  ];
}

function drawMatrix({ links, world_ranks: ranks }) {
  const width = openChart("traffic");
  const columns = worldBins(ranks, AXIS_WIDTH + 24, LARGE_CELL.width);
  const rows = worldBins(ranks, MATRIX_TOP, LARGE_CELL.height);
  const left = columns[0].start;
  const [across, down] = [columns, rows].map((bins) => bins.length * bins[0].size);
  const most = largestOf(links.map((link) => link.bytes));
  const chart = placeChart("traffic", "Traffic between ranks", width, MATRIX_TOP + down + 4, [
    svg("rect", { class: "neutral", x: left, y: MATRIX_TOP, width: across - 1, height: down - 1 }),
    ...links.flatMap((link) => linkMarks(link.bytes, most, columns[link.to_bin], rows[link.from_bin])),
    chartText("to", left + across / 2, CHART_TOP, "middle"),
    chartText("from", 0, MATRIX_TOP + down / 2, "start"),
    ...binLabels(columns, textWidth(String(ranks - 1)) + 8, (text, x) => chartText(text, x, 30, "middle")),
    ...binLabels(rows, 16, (text, y) => chartText(text, left - 8, y, "end")),
  ]);
  const describe = (column, row) => {
    const link = links.find(({ from_bin: from, to_bin: to }) => from === row.index && to === column.index);
    const amount = link ? `${byteSize(link.bytes)} in ${counted(link.messages, "message")}` : "Nothing";
    return [`From ${row.name} to ${column.name}`, amount];
  };
  explore(chart, { columns, rows, describe });
  const entry = ([tone, share]) => [tone, share > 0 ? `From ${byteSize(share * most)}` : "Less"];
  setLegend("traffic-legend", [...TRAFFIC_TONES.map(entry), ["neutral", "Nothing"]]);
  setNote(
    "traffic-note",
    `Point-to-point bytes between the ${count(ranks)} ranks of MPI_COMM_WORLD.`,
    ranks > MOST_BINS && "A cell is the sum over neighbouring ranks.",
  );
}

export function drawTraffic() {
  const { traffic } = summary;
  if (traffic?.sizes.length > 0) {
    byId("messages").hidden = false;
    drawSizes(traffic.sizes);
    drawMatrix(traffic);
  }
}
