// The sizes of point-to-point messages.
import {
  AXIS_WIDTH, CHART_TOP, PERCENT_UNIT, chartBox, chartText, chartWidth, drawChart, largestOf, valueAxis,
} from "./chart.js";
import { byId, setLegend, setNote } from "./dom.js";
import { byteSize, counted, percent } from "./format.js";
import { summary } from "./model.js";
import { follow } from "./state.js";

const SIZES_BOTTOM = 170;
const WIDEST_SIZE = 72;
const SIZE_LABEL_WIDTH = 52;

const totalOf = (key) => summary.traffic.sizes.reduce((sum, flow) => sum + flow[key], 0);
const shareOf = (flow, key) => flow[key] / Math.max(1, totalOf(key));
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

function describeSize(size) {
  return [
    size.least === 0 ? "Empty" : `${powerOfTwo(size.least)} to under ${powerOfTwo(2 * size.least)}`,
    `${counted(size.messages, "message")} (${percent(shareOf(size, "messages"))})`,
    `${byteSize(size.bytes)} (${percent(shareOf(size, "bytes"))})`,
  ];
}

function drawSizes() {
  const width = chartWidth("sizes");
  const classes = sizeClasses(summary.traffic.sizes);
  const size = Math.min(WIDEST_SIZE, (width - AXIS_WIDTH - 20) / classes.length);
  const box = { y: CHART_TOP, width: size, height: SIZES_BOTTOM - CHART_TOP };
  const cells = classes.map((flow, place) => ({ ...flow, x: AXIS_WIDTH + place * size, ...box }));
  const largest = largestOf(classes.flatMap((flow) => [shareOf(flow, "messages"), shareOf(flow, "bytes")]));
  const axis = valueAxis(
    largest || 1,
    PERCENT_UNIT,
    AXIS_WIDTH,
    AXIS_WIDTH + cells.length * size,
    SIZES_BOTTOM,
  );
  const bar = (cell, key, tone, offset) => {
    const height = cell[key] > 0 ? Math.max(1, SIZES_BOTTOM - axis.y(shareOf(cell, key))) : 0;
    return chartBox(tone, { x: cell.x + offset * size, y: SIZES_BOTTOM - height, width: 0.4 * size, height });
  };
  const stride = Math.ceil(SIZE_LABEL_WIDTH / size);
  const label = ({ least, x }) => chartText(powerOfTwo(least), x + size / 2, SIZES_BOTTOM + 13, "middle");
  const marks = [
    axis.marks,
    cells.map((cell) => [bar(cell, "messages", "work", 0.1), bar(cell, "bytes", "wait", 0.5)]),
    cells.filter((_, place) => place % stride === 0).map(label),
  ];
  const grid = { cells: [cells], describe: describeSize };
  drawChart("sizes", { label: "Message sizes", width, height: SIZES_BOTTOM + 24, marks, ...grid });
}

export function startSizes() {
  if (summary.traffic?.sizes.length > 0) {
    byId("messages").hidden = false;
    setLegend("sizes-legend", [
      ["work", "Share of messages"],
      ["wait", "Share of bytes"],
    ]);
    setNote(
      "sizes-note",
      `${counted(totalOf("messages"), "message")} with ${byteSize(totalOf("bytes"))}.`,
      "A size reaches up to the next power of two. Collectives are not counted.",
    );
    follow(["width"], drawSizes);
  }
}
