// A traced step as two charts: each rank's innermost calls, and all calls of one rank.
import {
  AXIS_WIDTH, chartBox, chartText, chartWidth, drawChart, fitText, largestOf, levelAxis,
} from "./chart.js";
import { within } from "./cursor.js";
import { byId, setLegend, svg } from "./dom.js";
import { counted, duration, timeUnit } from "./format.js";
import { descend, nodes, pathOf, root, severalRanks, toneOfCall } from "./model.js";
import { changeView, view } from "./state.js";
import { causeOf, slowStepOf } from "./steps_model.js";
import { choosing } from "./view.js";

const LANE_HEIGHT = 20;
const ALL_LANES_HEIGHT = 640;
const THINNEST_LANE = 10;
const NARROWEST_CALL = 0.5;
const NARROWEST_NAME = 36;

// Deeper lanes appear only when the zoom gives one of their calls this share of the width.
const ALWAYS_DEPTH = 6;
const NARROWEST_DEEP_CALL = 0.005;

// A rank's calls as {node, start, end, inside}, by depth. The first lane holds only the step itself.
function lanesOf({ start, duration: length, calls }) {
  const open = [{ node: root, start, end: start + length, inside: [] }];
  const lanes = [[open[0]]];
  for (const [region, from, time] of calls) {
    while (open.length > 1 && open.at(-1).end <= from) {
      open.pop();
    }
    const call = { node: nodes[region] ?? root, start: from, end: from + time, inside: [] };
    open.at(-1).inside.push(call);
    (lanes[open.length] ??= []).push(call);
    open.push(call);
  }
  return lanes;
}

const wholeCall = (call) => ({ call, start: call.start, end: call.end });

// The stretches in which a call is the innermost.
function ownStretches(call) {
  const starts = [call.start, ...call.inside.map(({ end }) => end)];
  const ends = [...call.inside.map(({ start }) => start), call.end];
  return starts
    .map((start, place) => ({ call, start, end: ends[place] }))
    .filter(({ start, end }) => start < end);
}

function toneOfStretch({ call: { node } }, marked, inside) {
  if (node === root) {
    return "neutral";
  }
  const wrapped = toneOfCall(node.region);
  if (node === marked || (inside.has(node) && !wrapped)) {
    return "uneven";
  }
  return wrapped ?? (node.index % 2 === 0 ? "even" : "other");
}

// One path for each tone, since there may be tens of thousands.
function stretchMarks(cells, marked) {
  const inside = new Set(marked === root ? [] : descend(marked));
  const outlines = new Map();
  const names = [];
  for (const cell of cells) {
    const { x, y, width, height } = cell;
    const tone = toneOfStretch(cell, marked, inside);
    const drawn = (width > 4 ? width - 1 : width).toFixed(2);
    outlines.set(tone, `${outlines.get(tone) ?? ""}M${x.toFixed(2)} ${y}h${drawn}v${height - 1}h-${drawn}z`);
    if (width >= NARROWEST_NAME && height >= 14 && cell.call.node !== root) {
      names.push(
        chartText(fitText(cell.call.node.name, width - 6), x + 3, y + height / 2, "start", `value ${tone}`),
      );
    }
  }
  return [[...outlines].map(([tone, outline]) => svg("path", { class: tone, d: outline })), names];
}

function describeStretch({ call, rank, leftOut }) {
  const where = severalRanks ? `Rank ${rank}` : "Timeline";
  if (!call) {
    return [where];
  }
  return [
    call.node === root ? "Outside all regions" : pathOf(call.node),
    `${where}: ${call.node === root ? "the step takes " : ""}${duration(call.end - call.start)}`,
    `From ${duration(call.start)} to ${duration(call.end)}`,
    leftOut > 0 && `${counted(leftOut, "call")} of this rank left out`,
  ];
}

// A lane is a rank's `stretches`, and perhaps a label. The calls of `marked` stand out.
function drawLanes(id, label, lanes, { span: [from, to], marked }) {
  const width = chartWidth(id);
  const height = within(Math.floor(ALL_LANES_HEIGHT / lanes.length), THINNEST_LANE, LANE_HEIGHT);
  const bottom = lanes.length * height + 2;
  const { x, marks: grid } = levelAxis([from, to], timeUnit(to), AXIS_WIDTH, width - 12, bottom);
  const cells = lanes.map(({ stretches, ...lane }, place) => {
    const row = { ...lane, y: place * height + 1, height };
    const inSight = stretches.filter(({ start, end }) => end >= from && start <= to);
    const placed = inSight.map(({ call, start, end }) => {
      const left = x(Math.max(start, from));
      return { ...row, call, x: left, width: Math.max(NARROWEST_CALL, x(Math.min(end, to)) - left) };
    });
    return [{ ...row, x: 1, width: AXIS_WIDTH - 3 }, ...placed];
  });
  const labelOf = ([{ name, y }], place) => {
    return (
      name && (height >= 14 || place % 2 === 0) && chartText(name, AXIS_WIDTH - 6, y + height / 2, "end")
    );
  };
  const picked = cells.find(([{ isPicked }]) => isPicked)?.[0];
  const marks = [
    grid,
    stretchMarks(cells.flat().filter(({ call }) => call), marked),
    picked && chartBox("picked", { ...picked, width: width - 12 }),
    cells.map(labelOf),
  ];
  const choose = ({ call, rank }) => changeView({ ...(call && choosing(call.node)), rank });
  drawChart(id, { label, width, height: bottom + 22, marks, cells, describe: describeStretch, choose });
}

const endOf = (traced) => largestOf(traced.ranks.map((rank) => rank.start + rank.duration));

// The chosen rank, or else the one that made the step slow, or that spent longest in the region that grew.
function rankToShow({ step, ranks }) {
  const cause = causeOf(step)?.index;
  const timeOf = ({ calls }) =>
    calls.reduce((sum, [region, , time]) => sum + (region === cause ? time : 0), 0);
  const longest = ranks.reduce((a, b) => ((timeOf(b) - timeOf(a) || b.duration - a.duration) > 0 ? b : a));
  const numbered = (wanted) => ranks.find(({ rank }) => rank === wanted);
  return numbered(view.rank) ?? numbered(slowStepOf(step)?.rank) ?? longest;
}

// From the first start to the last end of the chosen region on the rank that is shown, with a margin.
export function spanOfChosen(traced) {
  const calls = rankToShow(traced).calls.filter(([region]) => region === view.region.index);
  if (calls.length === 0) {
    return undefined;
  }
  const [first, last] = [calls[0][1], calls.at(-1)[1] + calls.at(-1)[2]];
  const margin = Math.ceil((last - first) / 20) + 1;
  return { from: Math.max(0, first - margin), to: last + margin };
}

export function drawTimeline(traced) {
  const span = view.from < view.to ? [view.from, view.to] : [0, Math.max(endOf(traced), 1)];
  const marked = view.region === root ? (causeOf(traced.step) ?? root) : view.region;
  const shown = rankToShow(traced);
  const laneOf = (rank, stretches) => ({ rank: rank.rank, leftOut: rank.left_out, stretches });
  const innermost = (rank) => {
    const stretches = lanesOf(rank)
      .flat()
      .flatMap(ownStretches)
      .sort((a, b) => a.start - b.start);
    const name = traced.ranks.length <= 10 && rank.rank < 100 ? `rank ${rank.rank}` : String(rank.rank);
    return { ...laneOf(rank, stretches), name, isPicked: rank === shown };
  };
  byId("timeline-ranks").hidden = !severalRanks;
  if (severalRanks) {
    const lanes = traced.ranks.map(innermost);
    drawLanes("timeline-ranks", "The innermost call on each rank", lanes, { span, marked });
  }
  const least = NARROWEST_DEEP_CALL * (span[1] - span[0]);
  const isWorthALane = (calls, depth) =>
    depth < ALWAYS_DEPTH || calls.some(({ start, end }) => end - start >= least);
  const nested = lanesOf(shown)
    .slice(shown.calls.length > 0 ? 1 : 0)
    .filter(isWorthALane);
  byId("calls-title").textContent = severalRanks ? `All calls on rank ${shown.rank}` : "";
  drawLanes(
    "timeline-calls",
    "Nested calls",
    nested.map((calls) => laneOf(shown, calls.map(wholeCall))),
    { span, marked },
  );

  const tones = new Set(nodes.map(({ region }) => toneOfCall(region)));
  setLegend("timeline-legend", [
    ["even", "Region"],
    marked !== root && ["uneven", marked === view.region ? "Chosen" : "What grew"],
    tones.has("mpi") && ["mpi", "MPI call"],
    tones.has("file") && ["file", "File I/O"],
    severalRanks && ["neutral", "Outside all regions"],
  ]);
}
