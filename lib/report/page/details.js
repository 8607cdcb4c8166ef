// All that is known of the chosen region.
import { byId, html } from "./dom.js";
import { byteSize, capitalized, count, duration, percent } from "./format.js";
import { displayName, legend, mergedRanks, pathOf, root } from "./model.js";
import { EFFICIENCIES } from "./overview.js";
import { follow, view } from "./view.js";

const FORMATS = { ns: duration, bytes: byteSize };

function spread(stat, format) {
  if (stat.min === stat.max) {
    return format(stat.mean);
  }
  const end = (key) => `${format(stat[key])} (rank ${stat[`${key}_rank`]})`;
  return `${format(stat.mean)}, from ${end("min")} to ${end("max")}`;
}

const culprits = (list) => list.map(({ rank, share }) => `rank ${rank} (${percent(share)})`).join(", ");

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
    region.last_ranks && ["Last to arrive", culprits(region.last_ranks)],
  ];
}

function balanceFacts({ efficiency = {}, step_imbalance: withinSteps }) {
  const known = EFFICIENCIES.filter(([key]) => key in efficiency);
  const shares = known.map(([key, label]) => `${label.toLowerCase()} ${percent(efficiency[key])}`);
  const slowest = withinSteps?.slowest.length > 0 ? `; slowest: ${culprits(withinSteps.slowest)}` : "";
  return [
    known.length > 0 && ["Efficiency", shares.join(", ")],
    withinSteps?.lost > 0 && ["Lost within steps", duration(withinSteps.lost) + slowest],
  ];
}

function factsOf(node) {
  const { region } = node;
  const measured = legend.metrics.filter(({ key }) => region[key] && (region[key].min || region[key].max));
  const counters = Object.entries(region.counters ?? {});
  return [
    ...measured.map(({ key, heading, unit, meaning }) => [
      capitalized(heading),
      spread(region[key], FORMATS[unit]),
      meaning,
    ]),
    ...(node === root ? [] : [...callFacts(region), ...balanceFacts(region)]),
    ...counters.map(([name, { total, estimated }]) => [
      displayName(name),
      `${count(total)} in all${estimated ? " (an estimate: multiplexed)" : ""}`,
    ]),
  ].filter((fact) => fact);
}

function drawDetails() {
  const pair = ([term, text, title]) => [html("dt", title ? { title } : {}, term), html("dd", {}, text)];
  const terms = factsOf(view.chosen).flatMap(pair);
  byId("details").replaceChildren(html("h3", {}, pathOf(view.chosen)), html("dl", {}, ...terms));
}

export function startDetails() {
  follow(["chosen"], drawDetails);
}
