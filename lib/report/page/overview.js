// The top of the page: what ran, the headline figures and the findings.
import { byId, html, link } from "./dom.js";
import { byteSize, counted, duration, percent, printable, significant } from "./format.js";
import { revealInIcicle } from "./icicle.js";
import { displayName, elapsed, legend, nodes, summary } from "./model.js";

const FIRST_FINDINGS = 4;
const POOR_EFFICIENCY = 0.8;

// Each with its key in the summary.
export const EFFICIENCIES = [
  ["parallel", "Parallel efficiency", "the next two multiplied"],
  ["load_balance", "Load balance", "mean work ÷ most work"],
  ["communication", "Communication", "most work ÷ elapsed"],
  ["openmp", "OpenMP efficiency", "useful share of the threads' time outside MPI"],
  ["thread_balance", "Thread balance", "mean ÷ slowest thread"],
];

function drawHeading() {
  const { run, steps } = summary;
  const program = displayName(run.program) || "ticktree";
  const date = new Date((run.started_at ?? run.written_at) / 1e6).toISOString();
  const threads = run.threads > 1 ? ` × ${counted(run.threads, "thread")}` : "";
  const facts = [
    `${counted(run.ranks, "rank")}${threads} on ${counted(run.hosts, "host")}`,
    run.missing_ranks.length > 0 && `${counted(run.missing_ranks.length, "rank")} missing`,
    steps && counted(steps.count, "step"),
    counted(nodes.length, "region"),
    `${date.slice(0, 10)} ${date.slice(11, 16)} UTC`,
  ];
  document.title = `${program} · ticktree`;
  byId("program").textContent = program;
  byId("run").textContent = facts.filter((fact) => fact).join(" · ");
  byId("footer").textContent = `Made by ticktree from run ${displayName(run.id)}`;
}

function figure(label, value, note, meter) {
  const parts = [html("dd", { class: "figure" }, value), meter, html("dd", { class: "note" }, note)];
  return html("div", {}, html("dt", {}, label), ...parts);
}

function efficiencyFigure([key, label, note]) {
  const share = summary.whole.efficiency?.[key];
  if (share === undefined && key === "openmp" && legend.threads > 1) {
    return figure(label, "not measured", "use ticktree-openmp");
  }
  if (share === undefined || (key === "thread_balance" && summary.whole.openmp_ns)) {
    return null;
  }
  const tone = share < POOR_EFFICIENCY ? "wait" : "work";
  const meter = html("dd", { class: `meter ${tone}`, style: `--share: ${100 * share}%` });
  return figure(label, percent(share), note, meter);
}

function ledgerFigure() {
  const { ledger } = summary.whole;
  if (!ledger) {
    const lacksWrappers = summary.run.ranks > 1 && !summary.whole.mpi_ns;
    return lacksWrappers && figure("Useful work", "not measured", "use ticktree-pmpi");
  }
  const losses = legend.accounts.filter(([key]) => key !== "useful" && key in ledger);
  const shares = losses.map(([key, words]) => `${percent(ledger[key])} ${words}`);
  return figure("Useful work", percent(ledger.useful), shares.join(", "));
}

function throughputFigures() {
  const { throughput } = summary;
  if (!throughput) {
    return [];
  }
  return [
    figure("Throughput", `${significant(throughput.sypd)} SYPD`, "simulated years a day"),
    figure("Cost", `${significant(throughput.chsy)} CHSY`, "core hours a simulated year"),
  ];
}

function drawDescription() {
  const facts = summary.description ?? [];
  const row = ({ key, value }) => [html("dt", {}, printable(key)), html("dd", {}, printable(value))];
  byId("description").replaceChildren(...facts.flatMap(row));
  byId("description-section").hidden = facts.length === 0;
}

function drawFigures() {
  const { run, steps, coupling } = summary;
  const memory = run.peak_resident_bytes;
  const several = run.ranks > 1;
  const figures = [
    figure("Elapsed", duration(elapsed), several && "on the longest rank"),
    ...throughputFigures(),
    ledgerFigure(),
    coupling?.cost >= 0 && figure("Coupling cost", percent(coupling.cost), "the cores' idle share"),
    ...EFFICIENCIES.map(efficiencyFigure),
    steps?.mean > 0 && figure("Time per step", duration(steps.mean), `± ${duration(steps.stddev)}`),
    memory && figure("Peak memory", byteSize(memory.max), several && `on rank ${memory.max_rank}`),
  ];
  byId("figures").replaceChildren(...figures.filter((present) => present));
}

function findingItem(finding) {
  const node = nodes[finding.region];
  const show = () => {
    revealInIcicle(node);
    byId("tree").scrollIntoView({ block: "nearest" });
  };
  return html(
    "li",
    {},
    html("span", { class: "kind" }, displayName(finding.kind).replaceAll("-", " ")),
    html("p", {}, printable(finding.text)),
    node && link("Show region", show),
  );
}

function drawFindings(all) {
  const { findings } = summary;
  const items = (all ? findings : findings.slice(0, FIRST_FINDINGS)).map(findingItem);
  byId("findings").replaceChildren(...(items.length > 0 ? items : [html("li", {}, "Nothing stands out.")]));
  const more = byId("more-findings");
  more.hidden = findings.length <= FIRST_FINDINGS;
  more.textContent = all ? "Show fewer" : `Show all ${findings.length}`;
  more.onclick = () => drawFindings(!all);
}

export function startOverview() {
  drawHeading();
  drawFigures();
  drawFindings(false);
  drawDescription();
}
