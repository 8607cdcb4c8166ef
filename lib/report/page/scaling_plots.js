// Speed-up and efficiency against the job's size, for the regions that lose most.
import {
  AXIS_WIDTH, CHART_TOP, PERCENT_UNIT, boxAround, chartText, chartWidth, drawChart, fitText, gridLine,
  largestOf, textWidth, valueAxis,
} from "./chart.js";
import { byId, present, setLegend, setNote, svg } from "./dom.js";
import { count, displayName, duration, percent } from "./format.js";
import { paths, perWords, result, runs, sizeOf } from "./runs_model.js";
import { changeView, follow, view } from "./state.js";

const CURVES = 7;
const CURVES_BOTTOM = 280;
const CURVE_LABEL_HEIGHT = 14;

const coresOf = (run) => run.ranks * run.threads;
const lostBy = (region) => region.runs.at(-1)?.lost_ns ?? 0;

// A region that grows from nothing has no speed-up.
export const isJudged = (region, place) => !region.from_nothing && region.runs[place]?.speedup !== undefined;
export const speedupText = ({ speedup, efficiency }) =>
  `${speedup.toFixed(2)}× ${(100 * efficiency).toFixed(0)}%`;

// The whole run and those that the verdict names, then those that lose most in the largest run.
export function byLoss() {
  const named = [0, result.first_to_stop, result.costliest].map((index) => paths[index]);
  return [...new Set([...present(named), ...[...paths].sort((a, b) => lostBy(b) - lostBy(a))])];
}

const hasCurve = (region) => runs.some((_, place) => place > 0 && isJudged(region, place));

// One path of a chain of like ones is enough.
function repeatsItsParent(region) {
  const isAlike = (measure, place) => measure?.ns > 0.97 * paths[region.parent]?.runs[place]?.ns;
  return region.index !== result.first_to_stop && region.runs.every(isAlike);
}

const curves = () =>
  byLoss()
    .filter((region) => hasCurve(region) && !repeatsItsParent(region))
    .slice(0, CURVES);

function toneOfCurve(region) {
  if (region === view.region) {
    return "wait";
  }
  return region.index === 0 ? "work" : "after";
}

// Each beside its curve's end, or as near as the others allow.
function curveLabels(ends, x, room) {
  const sorted = [...ends].sort((a, b) => a.cy - b.cy);
  let above = -Infinity;
  return sorted.map(({ region, cy }, place) => {
    const lowest = CURVES_BOTTOM - (sorted.length - 1 - place) * CURVE_LABEL_HEIGHT;
    above = Math.min(Math.max(cy, above + CURVE_LABEL_HEIGHT), lowest);
    const name = fitText(region.index === 0 ? "whole run" : displayName(region.name), 0.88 * room);
    const mark = chartText(name, x, above, "start", region === view.region ? "chosen" : "label");
    return { mark, x, y: above - CURVE_LABEL_HEIGHT / 2, width: room, height: CURVE_LABEL_HEIGHT };
  });
}

function describePoint({ region, place }) {
  const measure = region.runs[place];
  return [
    region.path,
    `${sizeOf(runs[place])}: ${duration(measure.ns)}${perWords(region)}`,
    `Speed-up ${measure.speedup.toFixed(2)}×, efficiency ${percent(measure.efficiency)}`,
    measure.lost_ns > 0 && `Loses ${duration(measure.lost_ns)} over the run`,
  ];
}

function sizeLabels(x) {
  let end = -Infinity;
  return runs.map((run, place) => {
    const text = count(coresOf(run));
    const fits = x(place) - textWidth(text) / 2 > end + 6;
    end = fits ? x(place) + textWidth(text) / 2 : end;
    return fits && chartText(text, x(place), CURVES_BOTTOM + 13, "middle");
  });
}

// `axisFor` makes the upright axis for some values, and `guide` gives the dashed line's value at a run.
function drawCurves(key, label, axisFor, guide) {
  const width = chartWidth(key);
  const right = width - Math.min(150, width / 3.5);
  const growth = (place) => Math.log(coresOf(runs[place]) / coresOf(runs[0]));
  const x = (place) => AXIS_WIDTH + 8 + ((right - AXIS_WIDTH - 8) * growth(place)) / growth(runs.length - 1);
  const shown = [...new Set([...curves(), view.region])].filter(hasCurve);
  const placesOf = (region) => [...runs.keys()].filter((place) => isJudged(region, place));
  const values = shown.flatMap((region) => placesOf(region).map((place) => region.runs[place][key]));
  const { y, marks } = axisFor([...values, ...runs.map((_, place) => guide(place))], right);
  const pointOf = (region, place) => ({ region, place, cx: x(place), cy: y(region.runs[place][key]) });
  const lines = shown.map((region) => placesOf(region).map((place) => pointOf(region, place)));
  const curveMarks = (points) => {
    const tone = toneOfCurve(points[0].region);
    const line = svg("polyline", { class: tone, points: points.map(({ cx, cy }) => [cx, cy]).join(" ") });
    return [line, points.map(({ cx, cy }) => svg("circle", { class: tone, cx, cy, r: 3 }))];
  };
  const isStressed = ([{ region }]) => toneOfCurve(region) !== "after";
  const ends = lines.map((points) => points.at(-1)).sort((a, b) => a.cy - b.cy);
  const labels = curveLabels(ends, right + 8, width - right - 10);
  const cellsOf = (end, place) => {
    const points = lines.find((line) => line.includes(end));
    return [
      ...points.map((point) => ({ ...point, ...boxAround(point.cx, point.cy) })),
      { ...end, ...labels[place] },
    ];
  };
  drawChart(key, {
    label,
    width,
    height: CURVES_BOTTOM + 40,
    marks: [
      marks,
      sizeLabels(x),
      chartText("ranks × threads", (AXIS_WIDTH + right) / 2, CURVES_BOTTOM + 31, "middle"),
      [...lines].sort((a, b) => isStressed(a) - isStressed(b)).map(curveMarks),
      svg("polyline", {
        class: "transfer dashed",
        points: runs.map((_, at) => [x(at), y(guide(at))]).join(" "),
      }),
      labels.map(({ mark }) => mark),
    ],
    cells: ends.map(cellsOf),
    describe: describePoint,
    choose: ({ region }) => changeView({ region }),
  });
}

// In powers of two, so that the ideal is straight.
function speedupAxis(values, right) {
  const powers = values.map((value) => Math.log2(Math.max(value, 1 / 64)));
  const [low, high] = [Math.floor(Math.min(...powers)), Math.max(1, Math.ceil(Math.max(...powers)))];
  const level = (power) =>
    CURVES_BOTTOM - ((CURVES_BOTTOM - CHART_TOP) * (Math.max(power, low) - low)) / (high - low);
  const marks = Array.from({ length: high - low + 1 }, (_, place) => {
    const power = low + place;
    return gridLine(
      power < 0 ? `1/${2 ** -power}` : `${count(2 ** power)}×`,
      level(power),
      AXIS_WIDTH,
      right,
    );
  });
  return { y: (value) => level(Math.log2(value)), marks };
}

function efficiencyAxis(values, right) {
  return valueAxis(1.05 * largestOf([1, ...values]), PERCENT_UNIT, AXIS_WIDTH, right, CURVES_BOTTOM);
}

const idealSpeedup = (place) => coresOf(runs[place]) / coresOf(runs[0]);

export function startScalingPlots() {
  if (curves().length === 0) {
    return;
  }
  const tones = [
    ["work", "Whole run"],
    ["wait", "Chosen"],
    ["after", "Others that lose most"],
  ];
  for (const id of ["speedup", "efficiency"]) {
    byId(`${id}-section`).hidden = false;
    setLegend(`${id}-legend`, tones);
  }
  setNote("speedup-note", "Against the smallest run, on the slowest rank. The dashed line is the ideal.");
  setNote(
    "efficiency-note",
    `Below the dashed ${percent(result.least_efficiency)}, a region has stopped scaling.`,
  );
  follow(["region", "width"], () => {
    drawCurves("speedup", "Speed-up", speedupAxis, idealSpeedup);
    drawCurves("efficiency", "Efficiency", efficiencyAxis, () => result.least_efficiency);
  });
}
