// The chosen step: what made it slow, and its timeline if it was traced.
import { byId, html, joined, link, setChildren, setNote } from "./dom.js";
import { count, counted, duration, signed } from "./format.js";
import { mergedRanks, nodes, severalRanks, summary } from "./model.js";
import { changeView, follow, view } from "./state.js";
import { periodicWorkIn, slowStepOf, slowSteps, tracedSteps } from "./steps_model.js";
import { drawTimeline, spanOfChosen } from "./timeline.js";
import { opening, rankLink, regionLink } from "./view.js";

const offeredSteps = tracedSteps.length > 0 ? tracedSteps : slowSteps;
const isTelling = ({ step, why }) => step === slowSteps[0]?.step || why === "periodic";
const firstStep = (tracedSteps.find(isTelling) ?? offeredSteps[0])?.step;

function stepButton({ step, why, duration: time }, shown) {
  const attributes = {
    type: "button",
    "aria-pressed": step === shown,
    click: () => changeView(opening(step)),
  };
  const remark = ["typical", "periodic"].includes(why) ? why : duration(slowStepOf(step)?.duration ?? time);
  return html("button", attributes, `${step} (${remark})`);
}

const causeLink = ({ region }) => (nodes[region] ? regionLink(nodes[region]) : "Code outside all regions");

const periodicSentence = (work) => [
  causeLink(work),
  ` takes ${duration(work.extra)} more every ${work.period} steps, and this is one of them.`,
];

function causeSentence(slow) {
  const where = severalRanks && [", on ", rankLink(slow.rank)];
  return [causeLink(slow), ` grew most in it (${signed(slow.excess, duration)})`, where, "."];
}

function drawStepSentence(step, traced) {
  const slow = slowStepOf(step);
  const work = periodicWorkIn(step);
  const time = (slow ?? traced)?.duration;
  const typical = summary.steps?.median > 0 ? `, against a typical ${duration(summary.steps.median)}` : "";
  setNote(
    "step",
    time !== undefined && `It took ${duration(time)}${typical}.`,
    time === undefined && !work && "It is not among the slowest steps.",
    slow ? causeSentence(slow) : work && periodicSentence(work),
  );
}

function drawZoomLinks(traced) {
  const span = spanOfChosen(traced);
  const links = [
    span && link("Zoom to the chosen region", () => changeView(span)),
    view.from < view.to && link("Whole step", () => changeView({ from: undefined, to: undefined })),
  ];
  setChildren("timeline-zoom", joined(links, " · "));
}

function howToGetTimeline() {
  if (tracedSteps.length > 0) {
    return "Only the steps named above have a timeline.";
  }
  const hasFolders = summary.components?.some(({ folder }) => folder);
  const folder = hasFolders ? "a component's folder" : "the folder of results";
  const command = "ticktree report FOLDER -o run.html";
  return summary.run.traced_ranks > 0
    ? `Timelines are in the rank files, which this page was made without. Make it from ${folder}: ${command}`
    : "For a step's timeline, run with TICKTREE_TRACE=on, or with ticktree run --trace.";
}

function timelineNotes({ ranks }) {
  const lacksChosen = view.rank !== undefined && !ranks.some(({ rank }) => rank === view.rank);
  const leftOut = ranks.reduce((sum, rank) => sum + rank.left_out, 0);
  return [
    "Calls are those of the thread that counts steps.",
    ranks.length < mergedRanks && `${count(ranks.length)} of ${counted(mergedRanks, "rank")} are shown.`,
    lacksChosen && `Rank ${view.rank} is not among them.`,
    leftOut > 0 && `Left out: ${counted(leftOut, "call")}, whose time passes for their callers'.`,
  ];
}

function drawStep() {
  const step = view.step ?? firstStep;
  const traced = tracedSteps.find((other) => other.step === step);
  byId("step-section").hidden = step === undefined;
  byId("traced").hidden = !traced;
  if (step === undefined) {
    return;
  }
  byId("step-title").textContent = `Step ${step}`;
  setChildren(
    "step-buttons",
    offeredSteps.map((offered) => stepButton(offered, step)),
  );
  drawStepSentence(step, traced);
  if (traced) {
    drawZoomLinks(traced);
    drawTimeline(traced);
  }
  setNote("step-note", ...(traced ? timelineNotes(traced) : [howToGetTimeline()]));
}

export function startStep() {
  follow(["step", "region", "rank", "from", "to", "width"], drawStep);
}
