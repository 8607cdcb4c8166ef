// The page of ticktree compare.
import {
  byStake, changeOf, noiseOf, roleOfRun, signedChange, startComparePlots, verdictOf,
} from "./compare_plots.js";
import { setNote } from "./dom.js";
import { counted, displayName, duration, signed } from "./format.js";
import { drawHeading } from "./frame.js";
import { drawListing } from "./listing.js";
import { drawVerdict, pathCell, pathLink, paths, perWords, result, runs, startRuns } from "./runs_model.js";
import { follow } from "./state.js";

const FIRST_CHANGES = 30;
const UNDECIDED_NAMED = 3;

const timeOrNothing = (time) => time !== undefined && duration(time);

const CHANGE_COLUMNS = [
  ["Time on the slowest rank", pathCell, "long"],
  ["Per", ({ per }) => per],
  ["Base", (region) => timeOrNothing(region.base_ns)],
  ["New", (region) => timeOrNothing(region.new_ns)],
  ["Change", (region) => changeOf(region) !== undefined && signedChange(changeOf(region))],
  ["Noise", noiseOf],
  ["Over the run", (region) => signed(region.stake_ns, duration)],
  ["Verdict", verdictOf],
];

function regressionSentence(region) {
  if (region.verdict === "new") {
    return [pathLink(region), ` is new, and takes ${duration(region.stake_ns)} of the run.`];
  }
  const times = `${duration(region.new_ns)}${perWords(region)}, up from ${duration(region.base_ns)}`;
  const share = changeOf(region) === undefined ? "" : `${signedChange(changeOf(region))}, `;
  return [
    pathLink(region),
    ` is slower: ${times} (${share}${signed(region.stake_ns, duration)} over the run).`,
  ];
}

function undecidedSentence(region) {
  const change = `${signed(region.stake_ns, duration)} over the run`;
  return ["Undecided: ", pathLink(region), ` changed by ${change}, which cannot be told from the noise.`];
}

function comparisonTitle() {
  if (result.regression) {
    return "Regression";
  }
  if (!runs.at(-1).complete) {
    return "No regression in what ran, but the new run is incomplete";
  }
  return result.undecided.length > 0 ? "No regression beyond the noise" : "No regression";
}

export function startComparison() {
  const newest = runs.at(-1);
  drawHeading(`${displayName(newest.program)}: comparison`, [
    `${displayName(newest.path)} against ${counted(runs.length - 1, "baseline")}`,
  ]);
  drawVerdict(comparisonTitle(), result.regression || !newest.complete, [
    ...result.responsible.map((index) => regressionSentence(paths[index])),
    ...result.undecided.slice(0, UNDECIDED_NAMED).map((index) => undecidedSentence(paths[index])),
    `The whole run changed by ${signed(result.stake_ns, duration)}.`,
  ]);
  startComparePlots();
  const listed = byStake(paths);
  follow(["region", "all"], () => drawListing("regions", CHANGE_COLUMNS, listed, FIRST_CHANGES));
  setNote(
    "regions-note",
    `The most at stake come first. The floor is ${duration(result.floor_ns)}.`,
    paths.some((region) => region.noise_assumed) &&
      "~ Assumed, since one baseline cannot show how runs differ.",
  );
  startRuns(roleOfRun);
}
