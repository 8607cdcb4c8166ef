// Time per step over the run, with the slowest steps marked.
import {
  AXIS_WIDTH, CHART_TOP, boxAround, chartBox, chartText, chartWidth, drawChart, fitText, largestOf, roundUp,
  textWidth, timeAxis,
} from "./chart.js";
import { byId, setLegend, setNote, svg } from "./dom.js";
import { count, counted, duration, percent, signed } from "./format.js";
import { nodes, severalRanks, summary } from "./model.js";
import { changeView, follow, view } from "./state.js";
import { exampleOf, periodicWork, periodicWorkIn, slowSteps } from "./steps_model.js";
import { opening, regionLink, stepLink } from "./view.js";

const STEPS_BOTTOM = 170;
const FIRST_MEASURED_STEP = 2;
const NOTABLE_DRIFT = 0.1; // of the median step

const { steps } = summary;

const hasLoss = steps?.sample_imbalances.some((time) => time > 0);

function stepBuckets(x) {
  return steps.bucket_means.map((mean, place) => {
    const first = FIRST_MEASURED_STEP + place * steps.bucket_width;
    const last = Math.min(first + steps.bucket_width - 1, steps.count);
    const box = {
      x: x(first - 0.5),
      y: CHART_TOP,
      width: x(last + 1) - x(first),
      height: STEPS_BOTTOM - CHART_TOP,
    };
    return { first, last, mean, longest: steps.bucket_longest[place] ?? mean, ...box };
  });
}

const slowRegionName = (slow) => nodes[slow.region]?.name ?? "code outside all regions";
const onRank = (slow) => (severalRanks ? ` on rank ${slow.rank}` : "");

// Slow steps are labelled from the slowest down, where there is room.
function slowStepMarks(x, y, right) {
  const taken = [];
  return slowSteps.map((slow) => {
    const [cx, cy] = [x(slow.step), y(slow.duration)];
    const dot = svg("circle", { class: "transfer", cx, cy, r: 4 });
    const toLeft = cx - AXIS_WIDTH > right - cx;
    const [start, end] = [`step ${slow.step}: `, onRank(slow)];
    const room = Math.min(320, (toLeft ? cx - AXIS_WIDTH : right - cx) - 9);
    const nameRoom = room - textWidth(start + end);
    const text = nameRoom > 30 ? start + fitText(slowRegionName(slow), nameRoom) + end : `step ${slow.step}`;
    const [from, to] = toLeft ? [cx - textWidth(text) - 20, cx] : [cx, cx + textWidth(text) + 20];
    if (taken.some((other) => from < other.to && other.from < to)) {
      return dot;
    }
    taken.push({ from, to });
    return [dot, chartText(text, cx + (toLeft ? -9 : 9), cy, toLeft ? "end" : "start", "label")];
  });
}

function stepLabels(x, width) {
  const interval = roundUp(Math.max(1, (steps.count * 90) / width));
  const labels = [chartText("step", AXIS_WIDTH - 8, STEPS_BOTTOM + 15, "end")];
  for (let step = Math.max(interval, FIRST_MEASURED_STEP); step <= steps.count; step += interval) {
    labels.push(chartText(count(step), x(step), STEPS_BOTTOM + 15, "middle"));
  }
  return labels;
}

function lossIn(first, last) {
  const isInside = (_, place) => steps.sample_numbers[place] >= first && steps.sample_numbers[place] <= last;
  const losses = steps.sample_imbalances.filter(isInside);
  const mean = losses.reduce((sum, loss) => sum + loss, 0) / losses.length;
  return `Lost to imbalance: ${losses.length > 0 ? duration(mean) : "not sampled here"}`;
}

const slowStepsIn = ({ first, last }) => slowSteps.filter(({ step }) => step >= first && step <= last);

// The step that a point stands for: a slow one, or else one with periodic work.
function tellingStep({ first, last }) {
  const nextWith = ({ first_step: start, period }) => start + period * Math.ceil((first - start) / period);
  const periodic = periodicWork.map(nextWith).find((step) => step <= last);
  return slowStepsIn({ first, last })[0]?.step ?? periodic ?? first;
}

function describeSteps(cell) {
  const { first, last, mean, longest } = cell;
  const describeSlow = (slow) =>
    `Step ${slow.step}: ${signed(slow.excess, duration)} in ${slowRegionName(slow)}${onRank(slow)}`;
  const work = periodicWorkIn(tellingStep(cell));
  return [
    first === last ? `Step ${first}` : `Steps ${first}–${last}`,
    mean < longest ? `Mean ${duration(mean)}, longest ${duration(longest)}` : duration(longest),
    hasLoss && lossIn(first, last),
    ...slowStepsIn(cell).map(describeSlow),
    work && `Every ${work.period} steps: ${signed(work.extra, duration)} in ${slowRegionName(work)}`,
  ];
}

function stepLine(tone, points) {
  if (points.length === 1) {
    return svg("circle", { class: tone, cx: points[0][0], cy: points[0][1], r: 3 });
  }
  return svg("polyline", { class: tone, points: points.join(" ") });
}

function slowStepCell({ step, duration: time }, x, y) {
  return { first: step, last: step, mean: time, longest: time, ...boxAround(x(step), y(time)) };
}

function drawStepChart() {
  const width = chartWidth("steps");
  const right = width - 24;
  const measured = Math.max(1, steps.count - FIRST_MEASURED_STEP + 1);
  const x = (step) => AXIS_WIDTH + ((right - AXIS_WIDTH) * (step - FIRST_MEASURED_STEP + 0.5)) / measured;
  const buckets = stepBuckets(x);
  const longest = largestOf([...steps.bucket_longest, ...slowSteps.map((slow) => slow.duration)]);
  const axis = timeAxis(1.05 * longest, AXIS_WIDTH, right, STEPS_BOTTOM);
  const trace = (key) => buckets.map((bucket) => [bucket.x + bucket.width / 2, axis.y(bucket[key])]);
  const loss = steps.sample_numbers.map((step, place) => [
    x(step),
    axis.y(steps.sample_imbalances[place] ?? 0),
  ]);
  const chosen = buckets.find(({ first, last }) => first <= view.step && view.step <= last);
  drawChart("steps", {
    label: "Time per step",
    width,
    height: STEPS_BOTTOM + 26,
    marks: [
      axis.marks,
      stepLabels(x, width),
      svg("polygon", { class: "even", points: [...trace("longest"), ...trace("mean").reverse()].join(" ") }),
      chosen && chartBox("picked", chosen),
      hasLoss && stepLine("wait dashed", loss),
      stepLine("work", trace("mean")),
      slowStepMarks(x, axis.y, right),
    ],
    cells: [slowSteps.map((slow) => slowStepCell(slow, x, axis.y)).sort((a, b) => a.x - b.x), buckets],
    describe: describeSteps,
    choose: (cell) => changeView(opening(tellingStep(cell))),
  });
}

function rhythmSentence(work) {
  const node = nodes[work.region];
  const where = node ? regionLink(node) : slowRegionName(work);
  const extra = ` takes ${duration(work.extra)} more, as in `;
  return [`Every ${work.period} steps, `, where, extra, stepLink(exampleOf(work)), "."];
}

function driftSentence() {
  const drift = steps.drift / (steps.median || 1);
  const change = signed(drift, percent);
  return Math.abs(drift) > NOTABLE_DRIFT && `From the first third to the last, steps drift by ${change}.`;
}

export function startStepChart() {
  if (!steps?.bucket_means.length) {
    return;
  }
  byId("steps-section").hidden = false;
  setLegend("steps-legend", [
    ["work", "Mean"],
    steps.bucket_means.some((mean, place) => steps.bucket_longest[place] > mean) && [
      "even",
      "Up to the longest",
    ],
    hasLoss && ["wait", "Lost to imbalance (dashed)"],
    slowSteps.length > 0 && ["transfer", "Slow step"],
  ]);
  setNote(
    "steps-note",
    `${severalRanks ? "On its slowest rank, the" : "The"} median step takes ${duration(steps.median)}.`,
    driftSentence(),
    ...periodicWork.map(rhythmSentence),
    steps.bucket_width > 1 && `A point covers ${counted(steps.bucket_width, "step")}.`,
    "Step 1 holds the warm-up, and is left out.",
  );
  follow(["step", "width"], drawStepChart);
}
