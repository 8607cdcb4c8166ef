// What the charts share: a frame, a time axis, fitted labels, and a cursor for pointer and keys.
import { byId, hideTip, showTip, svg } from "./dom.js";
import { shorten, timeUnit } from "./format.js";

export const CHART_TOP = 10;
export const AXIS_WIDTH = 64;
const NARROWEST_CHART = 560;

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;

export const textWidth = (text) => ruler.measureText(text).width;

export function fitText(text, width) {
  let most = text.length;
  while (most > 2 && textWidth(shorten(text, most)) > width) {
    most = Math.min(most - 1, Math.floor(width / 3));
  }
  return shorten(text, most);
}

export const largestOf = (values) => values.reduce((most, value) => Math.max(most, value), 0);

// Shows the chart's section, and gives the width to draw in.
export function openChart(id) {
  byId(`${id}-section`).hidden = false;
  return Math.max(NARROWEST_CHART, byId(id).clientWidth);
}

export function placeChart(id, label, width, height, marks) {
  const hadFocus = byId(id).contains(document.activeElement);
  const attributes = { width, height, tabindex: 0, role: "application" };
  const chart = svg("svg", { ...attributes, "aria-label": `${label}. The arrow keys read the values.` });
  marks.filter((mark) => mark).forEach((mark) => chart.append(mark));
  byId(id).replaceChildren(chart);
  if (hadFocus) {
    chart.focus({ preventScroll: true });
  }
  return chart;
}

export function chartText(text, x, y, anchor, className) {
  return svg("text", { x, y, "text-anchor": anchor, class: className }, text);
}

// The least of 1, 2 or 5 times a power of ten that is no less than `value`.
export function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= value);
}

// An axis from 0 with its grid lines. `y` places a time.
export function timeAxis(longest, left, right, bottom) {
  const top = Math.max(longest, 4);
  const [size, suffix] = timeUnit(top);
  const interval = roundUp(top / size / 5);
  const y = (time) => bottom - ((bottom - CHART_TOP) * time) / top;
  const marks = [];
  for (let tick = 0; tick * interval * size <= top; tick++) {
    const level = Math.round(y(tick * interval * size)) + 0.5;
    const label = tick === 0 ? "0" : Number((tick * interval).toPrecision(6)) + suffix;
    marks.push(svg("line", { x1: left, x2: right, y1: level, y2: level }));
    marks.push(chartText(label, left - 8, level, "end"));
  }
  return { y, marks };
}

const nearest = (spans, at) => {
  const distances = spans.map(({ start, size }) => Math.max(start - at, at - start - size, 0));
  return distances.indexOf(Math.min(...distances));
};

// By chart, so that the cursor keeps its place when the chart is drawn again.
const cursorPlaces = new Map();

// Lets the pointer and the arrow keys visit a grid. `columns` and `rows` are lists of {start, size};
// `describe` gives the lines of a cell's tip, and `choose` acts on a click or Enter.
export function explore(chart, { columns, rows, describe, choose }) {
  const cursor = svg("rect", { class: "cursor" });
  const { id } = chart.parentElement;
  let [column, row] = cursorPlaces.get(id) ?? [0, 0];

  function show() {
    cursorPlaces.set(id, [column, row]);
    const across = columns[column];
    const down = rows[row];
    const box = { x: across.start, y: down.start, width: across.size, height: down.size };
    Object.entries(box).forEach(([name, value]) => cursor.setAttribute(name, value));
    chart.append(cursor);
    const { right, top } = cursor.getBoundingClientRect();
    showTip(describe(across, down), right, top);
  }

  function hide() {
    cursor.remove();
    hideTip();
  }

  function point(event) {
    const { left, top } = chart.getBoundingClientRect();
    column = nearest(columns, event.clientX - left);
    row = nearest(rows, event.clientY - top);
    show();
  }

  function press(event) {
    const moves = {
      ArrowLeft: [-1, 0],
      ArrowRight: [1, 0],
      ArrowUp: [0, -1],
      ArrowDown: [0, 1],
      Home: [-Infinity, 0],
      End: [Infinity, 0],
    };
    if (event.key in moves) {
      event.preventDefault();
      const [across, down] = cursor.isConnected ? moves[event.key] : [0, 0];
      column = Math.max(0, Math.min(column + across, columns.length - 1));
      row = Math.max(0, Math.min(row + down, rows.length - 1));
      show();
    } else if (event.key === "Enter" && cursor.isConnected) {
      choose?.(rows[row]);
    } else if (event.key === "Escape") {
      hide();
    }
  }

  chart.addEventListener("pointermove", point);
  chart.addEventListener("pointerleave", hide);
  chart.addEventListener("blur", hide);
  chart.addEventListener("keydown", press);
  chart.addEventListener("click", (event) => {
    point(event);
    choose?.(rows[row]);
  });
}
