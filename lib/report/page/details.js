// All that is known of the chosen region.
import { html, joined, link, present, setChildren, setNote } from "./dom.js";
import { byteSize, capitalized, count, displayName, duration, percent } from "./format.js";
import { drawListing } from "./listing.js";
import { ancestorsOf, legend, mergedRanks, nodes, root, severalRanks } from "./model.js";
import { EFFICIENCIES } from "./overview.js";
import { changeView, follow, toggled, view } from "./state.js";
import { rankLink, revealing } from "./view.js";

const FORMATS = { ns: duration, bytes: byteSize };
const PATH_ENDS = 20; // names at each end of a very long path

function drawPath(node) {
  const callers = ancestorsOf(node).slice(0, -1).reverse();
  const linkTo = (caller) => link(caller.name, () => changeView(revealing(caller)));
  const hidden = view.all.includes("path") ? 0 : callers.length - 2 * PATH_ENDS;
  const rest = link(`${count(hidden)} more`, () => changeView({ all: toggled(view.all, "path") }));
  const ends = [callers.slice(0, PATH_ENDS), callers.slice(-PATH_ENDS)].map((end) => end.map(linkTo));
  const parts = hidden > 0 ? [...ends[0], rest, ...ends[1]] : callers.map(linkTo);
  setChildren("path", joined([...parts, html("bdi", {}, node.name)], " › "));
}

// A row for each metric and counter that the region has.
function measuresOf(region) {
  const applies = ({ key }) => (region[key]?.min || region[key]?.max) && (severalRanks || key !== "wait_ns");
  const metrics = legend.metrics.filter(applies).map(({ key, heading, meaning, unit, group }) => {
    const name = html(
      "span",
      { title: meaning, class: group === "openmp" ? "part" : undefined },
      capitalized(heading),
    );
    return { name, stat: region[key], format: FORMATS[unit] };
  });
  const counters = Object.entries(region.counters ?? {}).map(([name, stat]) => {
    return { name: displayName(name) + (stat.estimated ? " (an estimate)" : ""), stat, format: count };
  });
  return [...metrics, ...counters];
}

function endColumns(key, heading) {
  const differs = ({ stat }) => stat.min !== stat.max;
  const rankOf = ({ stat }) => stat[`${key}_rank`];
  return [
    [heading, (row) => differs(row) && row.format(row.stat[key])],
    ["at", (row) => differs(row) && rankLink(rankOf(row), String(rankOf(row)))],
  ];
}

const MEASURE_COLUMNS = [
  ["", ({ name }) => name, "words"],
  [severalRanks ? "Mean" : "", ({ stat, format }) => format(stat.mean)],
  ...endColumns("min", "Min"),
  ...endColumns("max", "Max"),
  severalRanks && ["All ranks", ({ stat }) => stat.total !== undefined && count(stat.total)],
];

const culprits = (list) =>
  joined(
    list.map(({ rank, share }) => [rankLink(rank), ` (${percent(share)})`]),
    ", ",
  );

function callFacts(region) {
  const inFiles = region.io_ns?.max;
  const lengths = `, each ${duration(region.shortest_call)} to ${duration(region.longest_call)}`;
  return [
    ["Calls", count(region.calls) + (region.calls > 1 ? lengths : "")],
    region.ranks < mergedRanks && ["Entered by", `${count(region.ranks)} of ${count(mergedRanks)} ranks`],
    region.threads > 1 && ["Threads", `${count(region.threads)}; times are the slowest one's`],
    region.open > 0 && ["Still open", `on ${count(region.open)} of the threads`],
    region.bytes && [region.mpi ? "Sent and received" : "Bytes", byteSize(region.bytes)],
    region.bytes && inFiles > 0 && ["Rate", `${byteSize((1e9 * region.bytes) / inFiles)}/s`],
    region.last_ranks && severalRanks && ["Last to arrive", culprits(region.last_ranks)],
  ];
}

function balanceFacts({ efficiency = {}, step_imbalance: withinSteps }) {
  const known = EFFICIENCIES.filter(([key]) => key in efficiency);
  const slowest = withinSteps?.slowest.length > 0 && ["; slowest: ", culprits(withinSteps.slowest)];
  return [
    ...known.map(([key, label]) => [label, percent(efficiency[key])]),
    withinSteps?.lost > 0 && ["Lost within steps", [duration(withinSteps.lost), slowest]],
  ];
}

function drawDetails() {
  const node = view.region;
  const facts = node === root ? [] : present([...callFacts(node.region), ...balanceFacts(node.region)]);
  drawPath(node);
  drawListing("measures", MEASURE_COLUMNS, measuresOf(node.region));
  setChildren(
    "region-facts",
    facts.map(([term, text]) => [html("dt", {}, term), html("dd", {}, text)]),
  );
}

export function startDetails() {
  setNote("details-note", nodes.length === 0 && "No region was timed.");
  follow(["region", "all"], drawDetails);
}
