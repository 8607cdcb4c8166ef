// What the charts share: a frame, axes and fitted labels.
import { addCursor } from "./cursor.js";
import { byId, present, svg } from "./dom.js";
import { shorten, timeUnit } from "./format.js";

export const CHART_TOP = 10;
export const AXIS_WIDTH = 56;
const NARROWEST_CHART = 260;

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;

export const textWidth = (text) => ruler.measureText(text).width;

export function fitText(text, width) {
  let most = text.length;
  while (most > 2 && textWidth(shorten(text, most)) > width) {
    most = Math.min(most - 1, Math.floor(width / 3));
  }
  return shorten(text, Math.max(most, 2));
}

export const largestOf = (values) => values.reduce((most, value) => Math.max(most, value), 0);

// The width to draw in.
export const chartWidth = (id) => Math.max(NARROWEST_CHART, byId(id).clientWidth);

// By id. A chart's element stays when it is drawn again, and with it the focus and the cursor.
const chartFrames = new Map();

// `grid` is for the cursor; see addCursor.
export function drawChart(id, { label, width, height, marks, ...grid }) {
  if (!chartFrames.has(id)) {
    const element = svg("svg", { tabindex: 0, role: "application", class: grid.choose && "leads" });
    byId(id).append(element);
    chartFrames.set(id, [element, addCursor(element)]);
  }
  const [chart, setGrid] = chartFrames.get(id);
  chart.setAttribute("viewBox", `0 0 ${width} ${Math.ceil(height)}`);
  chart.setAttribute("width", width);
  chart.setAttribute("height", Math.ceil(height));
  chart.setAttribute("aria-label", `${label}. The arrow keys read the values.`);
  chart.replaceChildren();
  present(marks.flat(Infinity)).forEach((mark) => chart.append(mark));
  setGrid(grid);
}

export function chartText(text, x, y, anchor, className) {
  return svg("text", { x, y, "text-anchor": anchor, class: className }, text);
}

export function chartBox(tone, { x, y, width, height }) {
  return svg("rect", { class: tone, x, y, width: Math.max(width, 0), height: Math.max(height, 0) });
}

// A cell of a map, with a gap to the next where there is room, and its value where that fits.
export function mapCell(tone, { x, y, width, height }, value) {
  const less = (size) => size - (size > 5 ? 1 : 0);
  const fits = value && width > 40 && height > 14 && textWidth(value) < width - 2;
  return [
    chartBox(tone, { x, y, width: less(width), height: less(height) }),
    fits && chartText(value, x + width / 2, y + height / 2, "middle", `value ${tone}`),
  ];
}

// A cell for the cursor around a point.
export const boxAround = (x, y) => ({ x: x - 7, y: y - 7, width: 14, height: 14 });

// The least of 1, 2 or 5 times a power of ten that is no less than `value`.
export function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= value);
}

// At most `most` round values in a range, each with its label. A unit is a size and a suffix.
export function ticksOf(from, to, [size, suffix], most) {
  const interval = roundUp((to - from) / size / most);
  const ticks = [];
  for (let tick = Math.ceil(from / size / interval); tick * interval * size <= to; tick++) {
    const label = tick === 0 ? "0" : Number((tick * interval).toPrecision(9)) + suffix;
    ticks.push([tick * interval * size, label.replace("-", "−")]);
  }
  return ticks;
}

export const PERCENT_UNIT = [0.01, "%"];

export function gridLine(label, y, left, right) {
  const level = Math.round(y) + 0.5;
  return [
    svg("line", { x1: left, x2: right, y1: level, y2: level }),
    chartText(label, left - 6, level, "end"),
  ];
}

// An upright axis from 0 with its grid lines. `y` places a value.
export function valueAxis(top, unit, left, right, bottom) {
  const y = (value) => bottom - ((bottom - CHART_TOP) * value) / top;
  return {
    y,
    marks: ticksOf(0, top, unit, 5).map(([value, label]) => gridLine(label, y(value), left, right)),
  };
}

export function timeAxis(longest, left, right, bottom) {
  const top = Math.max(longest, 4);
  return valueAxis(top, timeUnit(top), left, right, bottom);
}

// A level axis with its grid lines, and labels below `bottom`. `x` places a value.
export function levelAxis([from, to], unit, left, right, bottom) {
  const x = (value) => left + ((right - left) * (value - from)) / (to - from);
  const marks = ticksOf(from, to, unit, Math.max(3, (right - left) / 90)).map(([value, label]) => [
    svg("line", { x1: x(value), x2: x(value), y1: 0, y2: bottom }),
    chartText(label, x(value), bottom + 11, x(value) + textWidth(label) / 2 > right + 8 ? "end" : "middle"),
  ]);
  return { x, marks };
}
