// What cut the run short, if anything did. The summary has that only in its finding's words.
import { holdsRank, nodes, summary } from "./model.js";

const RANK_LIST = String.raw`ranks? (\d+(?:[-,]\d+)*)`;

// The endings that a rank brings on itself. Others, such as SIGTERM, come from the launcher.
const CRASH_VERBS = {
  SIGABRT: "aborted",
  SIGSEGV: "crashed",
  SIGBUS: "crashed",
  SIGFPE: "crashed",
  SIGILL: "crashed",
  SIGTRAP: "crashed",
  SIGSYS: "crashed",
  "MPI_Abort or a fatal MPI error": "aborted",
};

export const incompleteFindings = summary.findings.filter(({ kind }) => kind === "incomplete");
export const isPartial = incompleteFindings.length > 0 || summary.run.missing_ranks.length > 0;

function rangesOf(list) {
  const ends = list.split(",").map((range) => range.split("-").map(Number));
  return ends.map(([first, last = first]) => ({ first_rank: first, last_rank: last }));
}

// The open region whose path starts `text`, and is followed by " for ".
function openRegionAt(text) {
  const rests = new Map();
  for (const node of nodes.filter(({ region }) => region.open > 0)) {
    const rest = node.depth === 1 ? text : rests.get(node.parent);
    const after = rest?.startsWith(node.region.name) ? rest.slice(node.region.name.length) : "";
    if (after.startsWith(" for ")) {
      return node;
    }
    rests.set(node, after.startsWith(" > ") ? after.slice(3) : undefined);
  }
  return undefined;
}

function lastRegionOf(rank, text) {
  const places = [...text.matchAll(new RegExp(`[:;] ${RANK_LIST} in `, "g"))];
  const place = places.find(([, list]) => rangesOf(list).some((range) => holdsRank(range, rank)));
  return place && openRegionAt(text.slice(place.index + place[0].length));
}

function findCrash() {
  // A component's finding starts with its name, and counts ranks within it.
  const { text = "" } = incompleteFindings.find((finding) => finding.text.startsWith("The run is")) ?? {};
  const pattern = new RegExp(` at (${Object.keys(CRASH_VERBS).join("|")}) on ${RANK_LIST}`);
  const [, cause, list] = text.slice(text.lastIndexOf(" Written at ")).match(pattern) ?? [];
  if (!cause) {
    return undefined;
  }
  const ranges = rangesOf(list);
  const rank = ranges[0].first_rank;
  const { min, min_rank: first } = summary.whole.wall_ns;
  const time = ranges.some((range) => holdsRank(range, first)) ? min : undefined;
  return { cause, verb: CRASH_VERBS[cause], list, ranges, rank, time, node: lastRegionOf(rank, text) };
}

// Undefined unless a rank crashed. `node` is where the lowest such rank was, and `time` when, if known.
export const crash = findCrash();

export function hasCrashed(bin) {
  return crash?.ranges.some(
    (range) => range.first_rank <= bin.last_rank && bin.first_rank <= range.last_rank,
  );
}
