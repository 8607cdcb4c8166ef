// The table's columns. `value` is what a column sorts by, and is undefined where it was not measured.
import { count, duration, percent, signed } from "./format.js";
import { mergedRanks, nodes, shareOf } from "./model.js";

const timeColumn = (title, meaning, value) => ({ title, meaning, value, format: duration, width: 66 });

export const NAME_COLUMN = { title: "Region", meaning: "Name", value: (node) => node.name };

export const SHARE_COLUMN = {
  title: "Share",
  meaning: "Of the time of all ranks",
  value: shareOf,
  format: percent,
  width: 64,
};

export const IMBALANCE_COLUMN = {
  title: "Uneven",
  meaning: "How much more than the mean the slowest rank works, outside wrapped MPI calls",
  value: (node) => node.imbalance,
  format: (share) => signed(share, percent),
  width: 70,
};

const several = mergedRanks > 1;

export const COLUMNS = [
  NAME_COLUMN,
  SHARE_COLUMN,
  timeColumn(several ? "Mean" : "Time", "Over the ranks that entered", (node) => node.region.wall_ns.mean),
  several && timeColumn("Max", "On the slowest rank", (node) => node.region.wall_ns.max),
  several && IMBALANCE_COLUMN,
  timeColumn("Self", "Mean time outside its children", (node) => node.region.self_ns.mean),
  nodes.some((node) => node.region.wait_ns) &&
    timeColumn("Wait", "Mean time waiting for other ranks", (node) => node.region.wait_ns?.mean || undefined),
  {
    title: "Calls",
    meaning: "Finished, over all ranks and threads",
    value: (node) => node.region.calls,
    format: count,
    width: 66,
  },
].filter((column) => column);
