// The page of ticktree scaling.
import { byId, html, setNote } from "./dom.js";
import { count, counted, displayName, duration, percent, printable } from "./format.js";
import { drawHeading } from "./frame.js";
import { drawListing } from "./listing.js";
import { drawVerdict, pathCell, pathLink, paths, result, runs, sizeOf, startRuns } from "./runs_model.js";
import { byLoss, isJudged, speedupText, startScalingPlots } from "./scaling_plots.js";
import { follow } from "./state.js";

const FIRST_SPEEDUPS = 30;

function speedupCell(region, place) {
  const measure = region.runs[place];
  if (!isJudged(region, place)) {
    return measure && (region.from_nothing ? "+" : "") + duration(measure.ns);
  }
  return html(measure.efficiency < result.least_efficiency ? "strong" : "span", {}, speedupText(measure));
}

function startSpeedupTable() {
  const outside = result.outside_mpi && { ...result.outside_mpi, path: "outside MPI, on the mean rank" };
  const [whole, ...others] = byLoss();
  const listed = [whole, ...(outside ? [outside] : []), ...others];
  const columns = [
    ["Speed-up and efficiency", (region) => (region === outside ? region.path : pathCell(region)), "long"],
    ["Per", ({ per }) => per],
    [sizeOf(runs[0]), ({ runs: [first] }) => first && duration(first.ns)],
    ...runs.slice(1).map((run, place) => [sizeOf(run), (region) => speedupCell(region, place + 1)]),
    ["Stops at", ({ stops_at: place }) => place !== null && sizeOf(runs[place])],
  ];
  follow(["region", "all"], () => drawListing("regions", columns, listed, FIRST_SPEEDUPS));
  setNote("regions-note", "Those that lose most in the largest run come first.");
}

function lossSentence(start, region, place) {
  const { efficiency, lost_ns: lost } = region.runs[place];
  const how = region.from_nothing ? "grows from nothing" : `has an efficiency of ${percent(efficiency)}`;
  const cost = `${duration(lost)} of ${duration(runs[place].elapsed_ns)}`;
  return [start, pathLink(region), `. At ${sizeOf(runs[place])} it ${how}; that costs ${cost}.`];
}

function wholeRunSentence() {
  const { efficiency } = paths[0].runs.at(-1) ?? {};
  const size = sizeOf(runs.at(-1));
  return efficiency !== undefined && `At ${size}, the whole run has an efficiency of ${percent(efficiency)}.`;
}

function drawScalingVerdict() {
  const [first, costliest] = [paths[result.first_to_stop], paths[result.costliest]];
  const last = runs.length - 1;
  if (!first) {
    const title = result.warnings.length > 0 ? "No region is seen to stop scaling" : "Every region scales";
    drawVerdict(title, false, [wholeRunSentence()]);
    return;
  }
  drawVerdict(`A region stops scaling at ${sizeOf(runs[first.stops_at])}`, true, [
    lossSentence("First to stop: ", first, first.stops_at),
    costliest &&
      (costliest !== first || first.stops_at < last) &&
      lossSentence("Costs most: ", costliest, last),
    wholeRunSentence(),
  ]);
}

function drawDivision() {
  const timeOf = (key) => (component) => component[key] !== undefined && duration(component[key]);
  const columns = [
    ["Component", ({ name }) => displayName(name), "words"],
    ["Ranks", ({ ranks }) => count(ranks)],
    ["Suggested ranks", ({ suggested_ranks: ranks }) => count(ranks)],
    ["Fixed time", timeOf("fixed_ns")],
    ["Time that the ranks divide", timeOf("divided_ns")],
    ["Curve", ({ fitted }) => fitted !== undefined && (fitted ? "fitted" : "assumed")],
  ];
  byId("components-section").hidden = !result.components && !result.no_curves;
  drawListing("components", columns, result.components ?? []);
  setNote("advice", printable(result.coupling?.advice ?? result.no_curves ?? ""));
}

export function startScaling() {
  const sizes = new Set(runs.map((run) => run.ranks * run.threads));
  drawHeading(`${displayName(runs.at(-1).program)}: ${result.weak ? "weak" : "strong"} scaling`, [
    `${counted(runs.length, "run")}, from ${sizeOf(runs[0])} to ${sizeOf(runs.at(-1))}`,
  ]);
  // Coupled runs may have one size, and then only their division is compared.
  if (sizes.size === runs.length) {
    drawScalingVerdict();
    startScalingPlots();
    startSpeedupTable();
  } else {
    drawVerdict("Runs of one size, divided differently", false, []);
    byId("regions-section").hidden = true;
  }
  drawDivision();
  startRuns(() => "");
}
