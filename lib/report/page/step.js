// The chosen step: what made it slow, and its timeline if it was traced.
import { byId, html, joined, link, setChildren, setNote } from "./dom.js";
import { count, counted, duration, signed } from "./format.js";
import { mergedRanks, nodes, severalRanks, slowStepOf, summary } from "./model.js";
import { changeView, follow, view } from "./state.js";
import { slowSteps } from "./step_chart.js";
import { drawTimeline, spanOfChosen } from "./timeline.js";
import { opening, rankLink, regionLink } from "./view.js";

const HOW_TO_TRACE =
  "For a step's timeline, run with TICKTREE_TRACE=on, and make the page from the folder of results " +
  "with ticktree report --format html.";

const timeline = byId("timeline") && JSON.parse(byId("timeline").textContent);
const tracedSteps = timeline?.steps.filter(({ ranks }) => ranks.length > 0) ?? [];

const offeredSteps = tracedSteps.length > 0 ? tracedSteps : slowSteps;
const firstStep = (tracedSteps.find(({ step }) => step === slowSteps[0]?.step) ?? offeredSteps[0])?.step;

function stepButton({ step, why, duration: time }, shown) {
  const attributes = {
    type: "button",
    "aria-pressed": step === shown,
    click: () => changeView(opening(step)),
  };
  const remark = why === "typical" ? why : duration(slowStepOf(step)?.duration ?? time);
  return html("button", attributes, `${step} (${remark})`);
}

function causeSentence(slow) {
  const cause = nodes[slow.region] ? regionLink(nodes[slow.region]) : "Code outside all regions";
  const where = severalRanks && [", on ", rankLink(slow.rank)];
  return [cause, ` grew most in it (${signed(slow.excess, duration)})`, where, "."];
}

function drawStepSentence(step, traced) {
  const slow = slowStepOf(step);
  const time = (slow ?? traced)?.duration;
  const typical = summary.steps?.median > 0 ? `, against a typical ${duration(summary.steps.median)}` : "";
  setNote(
    "step",
    time === undefined ? "It is not among the slowest steps." : `It took ${duration(time)}${typical}.`,
    slow && causeSentence(slow),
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

function timelineNotes({ ranks }) {
  const leftOut = ranks.reduce((sum, rank) => sum + rank.left_out, 0);
  return [
    "Calls are those of the thread that counts steps.",
    ranks.length < mergedRanks && `${count(ranks.length)} of ${counted(mergedRanks, "rank")} are shown.`,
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
  const untraced = tracedSteps.length > 0 ? "Only the steps named above have a timeline." : HOW_TO_TRACE;
  setNote("step-note", ...(traced ? timelineNotes(traced) : [untraced]));
}

export function startStep() {
  follow(["step", "region", "rank", "from", "to", "width"], drawStep);
}
