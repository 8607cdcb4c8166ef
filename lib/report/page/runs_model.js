// What compare or scaling found, and the parts that both pages have.
import { byId, clipped, html, link, scrollToPart, setChildren } from "./dom.js";
import { count, counted, displayName, duration, printable, significant } from "./format.js";
import { drawListing } from "./listing.js";
import { addFields, changeView, follow, itemField, view } from "./state.js";

const FIRST_RUNS = 12;

export const result = JSON.parse(byId("result").textContent);
export const { runs } = result;

// The first is the whole run.
export const paths = result.regions.map((region, index) => {
  return { ...region, index, path: displayName(region.path) };
});

const blamed = result.responsible?.[0] ?? result.first_to_stop;
addFields({ region: itemField(paths, paths[blamed] ?? paths[0]) });

export const perWords = ({ per }) => (per === "run" ? "" : ` a ${per}`);

export function sizeOf({ ranks, threads }) {
  return threads > 1 ? `${count(ranks)} × ${count(threads)}` : counted(ranks, "rank");
}

export function pathLink(region, text = region.path) {
  return link(text, () => {
    changeView({ region });
    scrollToPart("plots");
  });
}

export function pathCell(region) {
  const style = region === view.region ? "chosen" : undefined;
  return html("div", { class: style, title: region.path }, pathLink(region, clipped(region.path)));
}

// `sentences` each may hold links.
export function drawVerdict(title, isAlarm, sentences) {
  const warnings = result.warnings.map(({ text }) => `Warning: ${printable(text)}`);
  const lines = [...sentences, ...warnings].map((sentence) => sentence && html("p", {}, sentence));
  byId("verdict").classList.toggle("alarm", isAlarm);
  setChildren("verdict", html("h2", {}, title), lines);
}

// `roleOf` names the run at a place as the plots do. The last, which matters most, comes first.
export function startRuns(roleOf) {
  const differing = result.differences.map(({ key, values }) => {
    return [displayName(key), (place) => displayName(values[place] ?? ""), "words"];
  });
  const ofRun = (cell) => (place) => cell(runs[place]);
  const columns = [
    ["", roleOf, "words"],
    ["Run", ofRun(({ path, complete }) => displayName(path) + (complete ? "" : " (incomplete)")), "words"],
    ["Size", ofRun(sizeOf)],
    ["Steps", ofRun(({ steps }) => steps > 0 && count(steps))],
    ["Elapsed", ofRun((run) => duration(run.elapsed_ns))],
    ["SYPD", ofRun(({ throughput }) => throughput && significant(throughput.sypd))],
    ["CHSY", ofRun(({ throughput }) => throughput && significant(throughput.chsy))],
    ...differing,
  ];
  follow(["all"], () => drawListing("runs", columns, [...runs.keys()].reverse(), FIRST_RUNS));
}
