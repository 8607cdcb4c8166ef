// The top of the page: what ran, how it ended, the headline figures and the findings.
import { byId, html, present, setChildren } from "./dom.js";
import { crash, incompleteFindings, isPartial } from "./ending.js";
import { byteSize, counted, displayName, duration, percent, printable, significant } from "./format.js";
import { drawHeading, isOnPaper } from "./frame.js";
import { firstOf } from "./listing.js";
import { elapsed, nodes, severalRanks, summary } from "./model.js";
import { follow } from "./state.js";
import { exampleOf, periodicWork } from "./steps_model.js";
import { rankLink, regionLink, stepLink } from "./view.js";

const FIRST_FINDINGS = 4;
const POOR_EFFICIENCY = 0.8;

// As in the text, "parallel" would promise too much where the threads are rated too.
const OF_RANKS = summary.whole.efficiency?.openmp === undefined ? "Parallel efficiency" : "MPI efficiency";

// Each with its key in the summary.
export const EFFICIENCIES = present([
  severalRanks && ["parallel", OF_RANKS, "the mean rank's time outside MPI"],
  severalRanks && ["load_balance", "Load balance", "the mean rank's work, against the busiest's"],
  severalRanks && ["communication", "Communication efficiency", "the busiest rank's time outside MPI"],
  ["openmp", "OpenMP efficiency", "the threads' useful time, of that outside MPI"],
  ["thread_balance", "Thread balance", "the mean thread's time, against the slowest's"],
]);

function drawRunHeading() {
  const { run, steps } = summary;
  const date = new Date((run.started_at ?? run.written_at) / 1e6).toISOString();
  const threads = run.threads > 1 ? ` × ${counted(run.threads, "thread")}` : "";
  drawHeading(displayName(run.program) || "ticktree", [
    `${counted(run.ranks, "rank")}${threads} on ${counted(run.hosts, "host")}`,
    run.missing_ranks.length > 0 && `${counted(run.missing_ranks.length, "rank")} missing`,
    steps && counted(steps.count, "step"),
    counted(nodes.length, "region"),
    `${date.slice(0, 10)} ${date.slice(11, 16)} UTC`,
  ]);
}

function crashSentence() {
  const { list, rank, verb, node, cause } = crash;
  const isOne = list === String(rank);
  const where = node && [isOne ? " in " : `, rank ${rank} in `, regionLink(node)];
  return [rankLink(rank, `${isOne ? "Rank" : "Ranks"} ${list}`), ` ${verb}`, where, ` (${cause})`];
}

function drawEnding() {
  const withoutTitle = (text) => text.replace(/^The run is incomplete\. /, "");
  document.body.classList.toggle("partial", isPartial);
  byId("ending").hidden = !isPartial;
  setChildren(
    "ending",
    html("h2", {}, crash ? crashSentence() : "The run is incomplete"),
    incompleteFindings.map(({ text }) => html("p", {}, printable(crash ? text : withoutTitle(text)))),
    html("p", {}, "All figures are partial: they cover only what had been recorded."),
  );
}

function figure(label, value, note, meter) {
  const parts = [html("dd", { class: "figure" }, value), meter, html("dd", { class: "note" }, note)];
  return html("div", {}, html("dt", {}, label), parts);
}

function efficiencyFigure([key, label, note]) {
  const share = summary.whole.efficiency?.[key];
  if (share === undefined || (key === "thread_balance" && summary.whole.openmp_ns)) {
    return null;
  }
  const tone = share < POOR_EFFICIENCY ? "wait" : "work";
  const meter = html("dd", { class: `meter ${tone}`, style: `--share: ${100 * share}%` });
  return figure(label, percent(share), note, meter);
}

function drawFigures() {
  const { run, steps, coupling, throughput } = summary;
  const memory = run.peak_resident_bytes;
  const spread = steps && `80% between ${duration(steps.p10)} and ${duration(steps.p90)}`;
  setChildren(
    "figures",
    figure("Elapsed", duration(elapsed), severalRanks && "on the longest rank"),
    throughput && figure("Throughput", significant(throughput.sypd), "simulated years a day (SYPD)"),
    throughput && figure("Cost", significant(throughput.chsy), "core hours a simulated year (CHSY)"),
    coupling?.cost >= 0 && figure("Coupling cost", percent(coupling.cost), "of the cores' time is idle"),
    EFFICIENCIES.map(efficiencyFigure),
    steps?.median > 0 && figure("Typical step", duration(steps.median), spread),
    memory && figure("Peak memory", byteSize(memory.max), severalRanks && ["on ", rankLink(memory.max_rank)]),
  );
}

function stepOfFinding({ kind, text, region }) {
  if (kind === "periodic") {
    const work = periodicWork.find((other) => other.region === region);
    return work && exampleOf(work);
  }
  const isNamed = ({ step }) => new RegExp(`\\b[Ss]teps? ${step}\\b`).test(text);
  return kind === "slow-step" ? summary.steps?.slowest.find(isNamed)?.step : undefined;
}

function findingItem({ kind, text, region, ranks = [] }) {
  const step = stepOfFinding({ kind, text, region });
  const links = [
    nodes[region] && regionLink(nodes[region], "Show region"),
    ranks.length === 1 && summary.bins.length > 1 && rankLink(ranks[0], `Show rank ${ranks[0]}`),
    step !== undefined && stepLink(step, "Show step"),
  ];
  const tag = html("span", { class: "kind" }, displayName(kind).replaceAll("-", " "));
  return html("li", {}, tag, html("p", {}, printable(text)), html("div", {}, links));
}

function drawFindings() {
  const findings = summary.findings.filter((finding) => !incompleteFindings.includes(finding));
  const [shown, more] = firstOf("findings", findings, isOnPaper() ? Infinity : FIRST_FINDINGS);
  const items = shown.length > 0 ? shown.map(findingItem) : html("li", {}, "Nothing stands out.");
  byId("findings-section").hidden = isPartial && shown.length === 0;
  setChildren("findings", html("ol", {}, items), more);
}

function drawDescription() {
  const facts = summary.description ?? [];
  const row = ({ key, value }) => [html("dt", {}, printable(key)), html("dd", {}, printable(value))];
  setChildren("description", facts.map(row));
  byId("description-section").hidden = facts.length === 0;
}

export function startOverview() {
  drawRunHeading();
  drawEnding();
  drawFigures();
  follow(["all", "width"], drawFindings);
  drawDescription();
}
