// The table's columns, which are those of the text report. `value` is what a column sorts by, and is
// undefined where it was not measured. Where room is short, those of the lowest `need` go first.
import { present } from "./dom.js";
import { capitalized, count, duration, percent } from "./format.js";
import { imbalanceOf, isMarked, legend, nodes, perRank, severalRanks, shareOfRun } from "./model.js";
import { view } from "./state.js";

export const COLUMN_WIDTH = 64;

// Sorted by self time, the table ranks all regions, and its share, maximum and imbalance are of that time.
export const isBySelf = () => view.sort === "self_ns";

const statOf = ({ region }) => (isBySelf() ? region.self_ns : region.wall_ns);
const selfOf = ({ region }) => (isBySelf() ? perRank(region, "self_ns") : region.self_ns.mean);

function metricColumn(key, need, more) {
  const { heading, meaning } = legend.metrics.find((metric) => metric.key === key);
  const value = ({ region }) => region[key]?.mean || undefined;
  const column = { key, need, title: capitalized(heading), meaning, value, format: duration, ...more };
  return nodes.some((node) => column.value(node) !== undefined) && column;
}

export const NAME_COLUMN = { key: "name", title: "Region", meaning: "Name", value: (node) => node.name };

export const SHARE_COLUMN = {
  key: "",
  need: 9,
  title: "% run",
  selfTitle: "Self %",
  meaning: "Mean ÷ the longest rank's elapsed time",
  value: (node) => shareOfRun(isBySelf() ? selfOf(node) : node.region.wall_ns.mean),
  format: percent,
};

export const COLUMNS = present([
  SHARE_COLUMN,
  metricColumn("wall_ns", 8, {
    title: severalRanks ? "Mean" : "Time",
    value: (node) => node.region.wall_ns.mean,
  }),
  metricColumn("self_ns", 7, { value: selfOf }),
  severalRanks && {
    key: "max",
    need: 4,
    title: "Max",
    selfTitle: "Self max",
    meaning: "On the slowest rank",
    value: (node) => statOf(node).max,
    format: duration,
  },
  severalRanks && {
    key: "imbal",
    need: 6,
    title: "Imbal",
    selfTitle: "Self imb.",
    meaning: "1 − mean ÷ max",
    value: (node) => imbalanceOf(statOf(node)),
    isNotable: (node) => isMarked(statOf(node)),
    format: percent,
  },
  severalRanks && metricColumn("wait_ns", 5),
  metricColumn("openmp_ns", 3, { title: "OpenMP", meaning: "Lost in OpenMP, by the mean thread" }),
  metricColumn("io_ns", 2),
  {
    key: "calls",
    need: 1,
    title: "Calls",
    meaning: "Finished, over all ranks and threads",
    value: (node) => node.region.calls,
    format: count,
  },
]);

export const sortColumn = () =>
  [NAME_COLUMN, ...COLUMNS].find(({ key }) => key === view.sort) ?? SHARE_COLUMN;

// The one that sorts always stays.
export function columnsThatFit(room) {
  const need = (column) => (column === sortColumn() ? Infinity : column.need);
  const kept = [...COLUMNS].sort((a, b) => need(b) - need(a)).slice(0, Math.max(2, room / COLUMN_WIDTH));
  return COLUMNS.filter((column) => kept.includes(column));
}
