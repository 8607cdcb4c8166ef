// Each region's change against its noise, and the chosen region's time in each run.
import {
  AXIS_WIDTH, CHART_TOP, PERCENT_UNIT, chartBox, chartText, chartWidth, drawChart, fitText, largestOf,
  levelAxis, timeAxis,
} from "./chart.js";
import { within } from "./cursor.js";
import { byId, setLegend, setNote, svg } from "./dom.js";
import { counted, displayName, duration, percent, signed } from "./format.js";
import { paths, perWords, result, runs } from "./runs_model.js";
import { changeView, follow, view } from "./state.js";

const CHANGE_ROWS = 24;
const CHANGE_ROW_HEIGHT = 22;
const LARGEST_CHANGE = 2; // the axis ends here, lest one region flatten all others
const TREND_BOTTOM = 200;
const VERDICT_TONES = { slower: "wait", faster: "work" };

export const changeOf = ({ base_ns: base, new_ns: now }) =>
  base > 0 && now >= 0 ? now / base - 1 : undefined;

// As the text report rounds it.
export const signedChange = (share) => (Math.abs(share) < 0.0005 ? "0.0%" : signed(share, tenths));
const tenths = (share) => `${(100 * share).toFixed(1)}%`;

const noiseShare = (region) => region.noise_ns / region.base_ns;

export function noiseOf(region) {
  return changeOf(region) !== undefined && (region.noise_assumed ? "~" : "") + percent(noiseShare(region));
}

export function verdictOf({ verdict, index }) {
  const words = verdict.replaceAll("-", " ");
  return result.responsible.includes(index) ? words.toUpperCase() : words;
}

export const roleOfRun = (place) => (place === runs.length - 1 ? "new" : `base ${place + 1}`);

const toneOfVerdict = ({ verdict }) => VERDICT_TONES[verdict] ?? "transfer";

// The whole run and those responsible, then the most at stake.
export function byStake(regions) {
  const weight = ({ index, stake_ns: stake }) => {
    return index === 0 || result.responsible.includes(index) ? Number.MAX_VALUE : Math.abs(stake);
  };
  return [...regions].sort((a, b) => weight(b) - weight(a));
}

const judged = byStake(
  paths.filter((path) => path.verdict !== "below-floor" && changeOf(path) !== undefined),
);
const plotted = judged.slice(0, CHANGE_ROWS);

function describeChange({ region }) {
  return [
    region.path,
    `${duration(region.base_ns)} to ${duration(region.new_ns)}${perWords(region)}`,
    `${signedChange(changeOf(region))}, against a noise of ${noiseOf(region)}: ${verdictOf(region)}`,
    `${signed(region.stake_ns, duration)} over the run`,
  ];
}

function changeMarks({ region, y }, x, left) {
  const middle = y + CHANGE_ROW_HEIGHT / 2;
  const [change, noise] = [changeOf(region), noiseShare(region)];
  // Where both are off the axis, the dot still falls on the right side of the band's end.
  const band = Math.min(noise, LARGEST_CHANGE);
  const [low, high] = [x(-noise), x(band)];
  const [tone, end] = [toneOfVerdict(region), x(change > noise ? change : Math.min(change, band))];
  const style = region === view.region ? "chosen" : "label";
  return [
    chartText(fitText(region.path, 0.88 * (left - 8)), 0, middle, "start", style),
    chartBox("even", { x: low, y: y + 3, width: high - low, height: CHANGE_ROW_HEIGHT - 6 }),
    svg("polyline", { class: tone, points: `${x(0)},${middle} ${end},${middle}` }),
    svg("circle", { class: tone, cx: end, cy: middle, r: 4.5 }),
  ];
}

function drawChanges() {
  const width = chartWidth("changes");
  const [left, right] = [Math.round(0.36 * width), width - 72];
  const bottom = plotted.length * CHANGE_ROW_HEIGHT;
  const reach = (sign) => {
    const shares = plotted.flatMap((region) => [sign * changeOf(region), noiseShare(region)]);
    return 1.1 * within(largestOf([...shares, result.threshold]), 0.01, sign > 0 ? LARGEST_CHANGE : 1);
  };
  const range = [-reach(-1), reach(1)];
  const axis = levelAxis(range, PERCENT_UNIT, left, right, bottom);
  const x = (share) => axis.x(within(share, ...range));
  const box = { x: 1, width: width - 2, height: CHANGE_ROW_HEIGHT };
  const cells = plotted.map((region, place) => ({ region, y: place * CHANGE_ROW_HEIGHT, ...box }));
  const value = ({ region, y }) => {
    return chartText(signedChange(changeOf(region)), width - 4, y + CHANGE_ROW_HEIGHT / 2, "end", "label");
  };
  const limit = (share) =>
    svg("line", { class: "bracket dashed", x1: x(share), x2: x(share), y1: 0, y2: bottom });
  drawChart("changes", {
    label: "Change against noise",
    width,
    height: bottom + 22,
    marks: [
      axis.marks,
      cells.map((cell) => [changeMarks(cell, x, left), value(cell)]),
      [-result.threshold, result.threshold].map(limit),
    ],
    cells: cells.map((cell) => [cell]),
    describe: describeChange,
    choose: ({ region }) => changeView({ region }),
  });
}

function drawTrend() {
  const { region } = view;
  const { base_ns: base, noise_ns: noise, runs_ns: times } = region;
  const width = chartWidth("trend");
  const right = width - 12;
  const axis = timeAxis(1.05 * largestOf([...times, base + noise || 0]), AXIS_WIDTH, right, TREND_BOTTOM);
  const box = { y: CHART_TOP, width: (right - AXIS_WIDTH) / runs.length, height: TREND_BOTTOM - CHART_TOP };
  const cells = times.map((time, place) => ({ time, place, x: AXIS_WIDTH + place * box.width, ...box }));
  const pointOf = ({ x, time }) => [x + box.width / 2, axis.y(time)];
  const measured = cells.filter(({ time }) => time !== null);
  const dot = (cell) => {
    const [cx, cy] = pointOf(cell);
    const isNew = cell === cells.at(-1);
    return svg("circle", { class: isNew ? toneOfVerdict(region) : "transfer", cx, cy, r: isNew ? 5.5 : 3 });
  };
  const stride = Math.ceil(64 / box.width);
  const label = ({ x, place }) => {
    const isLabelled = (runs.length - 1 - place) % stride === 0;
    return isLabelled && chartText(roleOfRun(place), x + box.width / 2, TREND_BOTTOM + 13, "middle");
  };
  const [top, foot] = [axis.y(base + noise), axis.y(Math.max(0, base - noise))];
  byId("trend-title").textContent = `Run by run: ${region.path}`;
  drawChart("trend", {
    label: "Time in each run",
    width,
    height: TREND_BOTTOM + 24,
    marks: [
      noise >= 0 &&
        chartBox("even", { x: AXIS_WIDTH, y: top, width: right - AXIS_WIDTH, height: foot - top }),
      axis.marks,
      svg("polyline", { class: "after", points: measured.map(pointOf).join(" ") }),
      measured.map(dot),
      cells.map(label),
    ],
    cells: [cells],
    describe: ({ time, place }) => [
      displayName(runs[place].path),
      time === null ? "Not in this run" : duration(time) + perWords(region),
    ],
  });
  setNote("trend-note", `Time${perWords(region)} on the slowest rank.`);
}

export function startComparePlots() {
  const tones = new Set(plotted.map(toneOfVerdict));
  const verdicts = [
    ["wait", "Slower"],
    ["work", "Faster"],
    ["transfer", "Other verdicts"],
  ];
  byId("changes-section").hidden = plotted.length === 0;
  byId("trend-section").hidden = false;
  setLegend("changes-legend", [["even", "Noise"], ...verdicts.filter(([tone]) => tones.has(tone))]);
  setLegend("trend-legend", [["even", "The baselines' mean, with the noise"]]);
  setNote(
    "changes-note",
    `A change counts beyond the noise and the dashed threshold of ${percent(result.threshold)}.`,
    judged.length > plotted.length && `These have most at stake, of ${counted(judged.length, "region")}.`,
  );
  follow(["region", "width"], drawChanges);
  follow(["region", "width"], drawTrend);
}
