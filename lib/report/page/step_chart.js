// Time per step over the run, with the slowest steps marked.
import {
  AXIS_WIDTH, CHART_TOP, chartText, explore, largestOf, openChart, placeChart, roundUp, timeAxis,
} from "./chart.js";
import { setLegend, setNote, svg } from "./dom.js";
import { count, counted, duration, shorten, signed } from "./format.js";
import { nodes, summary } from "./model.js";

const STEPS_BOTTOM = 170;
const FIRST_MEASURED_STEP = 2;
const SLOW_STEP_FACTOR = 1.5;
const SLOW_STEP_LABEL_WIDTH = 220;

function stepBuckets(steps, x) {
  return steps.bucket_means.map((mean, place) => {
    const first = FIRST_MEASURED_STEP + place * steps.bucket_width;
    const last = Math.min(first + steps.bucket_width - 1, steps.count);
    const [start, end] = [x(first - 0.5), x(last + 0.5)];
    return { first, last, mean, longest: steps.bucket_longest[place] ?? mean, start, size: end - start };
  });
}

const slowRegionName = (slow) => nodes[slow.region]?.name ?? "outside all regions";

// Slow steps are labelled from the slowest down, where there is room.
function slowStepMarks(slowSteps, x, y, right) {
  const labelled = [];
  return slowSteps.flatMap((slow) => {
    const [cx, cy] = [x(slow.step), y(slow.duration)];
    const dot = svg("circle", { class: "transfer", cx, cy, r: 3.5 });
    if (labelled.some((other) => Math.abs(other - cx) < 2 * SLOW_STEP_LABEL_WIDTH)) {
      return [dot];
    }
    labelled.push(cx);
    const text = `step ${slow.step}: ${shorten(slowRegionName(slow), 20)}`;
    const toLeft = cx + SLOW_STEP_LABEL_WIDTH > right;
    return [dot, chartText(text, cx + (toLeft ? -9 : 9), cy, toLeft ? "end" : "start", "label")];
  });
}

function stepLabels(steps, x, width) {
  const interval = roundUp(Math.max(1, (steps.count * 90) / width));
  const labels = [chartText("step", AXIS_WIDTH - 8, STEPS_BOTTOM + 15, "end")];
  for (let step = Math.max(interval, FIRST_MEASURED_STEP); step <= steps.count; step += interval) {
    labels.push(chartText(count(step), x(step), STEPS_BOTTOM + 15, "middle"));
  }
  return labels;
}

function describeBucket({ first, last, mean, longest }, slowSteps) {
  const describeSlow = (slow) =>
    `Step ${slow.step}: ${signed(slow.excess, duration)} in ${slowRegionName(slow)} on rank ${slow.rank}`;
  return [
    first === last ? `Step ${first}` : `Steps ${first}–${last}`,
    `Mean ${duration(mean)}, longest ${duration(longest)}`,
    ...slowSteps.filter(({ step }) => step >= first && step <= last).map(describeSlow),
  ];
}

function stepLine(tone, points) {
  if (points.length === 1) {
    return svg("circle", { class: tone, cx: points[0][0], cy: points[0][1], r: 3 });
  }
  return svg("polyline", { class: tone, points: points.join(" ") });
}

export function drawStepChart() {
  const { steps } = summary;
  if (!steps?.bucket_means.length) {
    return;
  }
  const width = openChart("steps");
  const right = width - 24;
  const measured = Math.max(1, steps.count - FIRST_MEASURED_STEP + 1);
  const x = (step) => AXIS_WIDTH + ((right - AXIS_WIDTH) * (step - FIRST_MEASURED_STEP + 0.5)) / measured;
  const buckets = stepBuckets(steps, x);
  const slowSteps = steps.slowest.filter((slow) => slow.duration >= SLOW_STEP_FACTOR * steps.median);
  const longest = largestOf([...steps.bucket_longest, ...slowSteps.map((slow) => slow.duration)]);
  const { y, marks } = timeAxis(1.05 * longest, AXIS_WIDTH, right, STEPS_BOTTOM);
  const trace = (key) => buckets.map((bucket) => [bucket.start + bucket.size / 2, y(bucket[key])]);
  const hasBand = buckets.some((bucket) => bucket.longest > bucket.mean);
  const hasLoss = steps.sample_imbalances.some((time) => time > 0);
  const loss = steps.sample_numbers.map((step, place) => [x(step), y(steps.sample_imbalances[place] ?? 0)]);

  const chart = placeChart("steps", "Time per step", width, STEPS_BOTTOM + 26, [
    ...marks,
    ...stepLabels(steps, x, width),
    svg("polygon", { class: "even", points: [...trace("longest"), ...trace("mean").reverse()].join(" ") }),
    hasLoss && stepLine("wait", loss),
    stepLine("work", trace("mean")),
    ...slowStepMarks(slowSteps, x, y, right),
  ]);
  const rows = [{ start: CHART_TOP, size: STEPS_BOTTOM - CHART_TOP }];
  explore(chart, { columns: buckets, rows, describe: (bucket) => describeBucket(bucket, slowSteps) });

  setLegend("steps-legend", [
    ["work", "Mean"],
    hasBand && ["even", "Up to the longest"],
    hasLoss && ["wait", "Lost to imbalance (dashed)"],
    slowSteps.length > 0 && ["transfer", "Slow step"],
  ]);
  setNote(
    "steps-note",
    `On its slowest rank, the median step takes ${duration(steps.median)};`,
    `eight in ten take ${duration(steps.p10)} to ${duration(steps.p90)}.`,
    steps.bucket_width > 1 && `A point covers ${counted(steps.bucket_width, "step")}.`,
    "Step 1 holds the warm-up, and is left out.",
  );
}
