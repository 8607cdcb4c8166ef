// Work per host. It shows a slow node that the bins hide by mixing the ranks of several hosts.
import {
  AXIS_WIDTH, CHART_TOP, chartText, explore, fitText, largestOf, openChart, placeChart, timeAxis,
} from "./chart.js";
import { setLegend, setNote, svg } from "./dom.js";
import { counted, duration } from "./format.js";
import { displayName, summary } from "./model.js";
import { isBinned } from "./rank_axis.js";

const HOSTS_BOTTOM = 140;
const HOST_LABEL_WIDTH = 110;

function hostMarks({ host, start, size }, y) {
  const { min, max, mean } = host.work_ns;
  const width = Math.max(1, Math.min(size - 1, 18));
  const x = start + (size - width) / 2;
  return [
    svg("rect", { class: "even", x, y: y(max), width, height: y(min) - y(max) }),
    svg("rect", { class: "work", x, y: y(mean) - 1.5, width, height: 3 }),
  ];
}

function describeHost({ host }) {
  const { min, max, max_rank: slowest, mean } = host.work_ns;
  return [
    displayName(host.name),
    `${counted(host.ranks, "rank")}: ${displayName(host.rank_list)}`,
    `Work: ${duration(mean)}, from ${duration(min)} to ${duration(max)} (rank ${slowest})`,
    host.cores > 0 && `${host.cores_used ?? 0} of ${counted(host.cores, "core")} in use`,
  ];
}

export function drawHostChart() {
  const { hosts, run } = summary;
  if (hosts.length < 2 || !isBinned) {
    return;
  }
  const width = openChart("hosts");
  const right = width - HOST_LABEL_WIDTH / 2;
  const size = (right - AXIS_WIDTH) / hosts.length;
  const columns = hosts.map((host, place) => ({ host, start: AXIS_WIDTH + place * size, size }));
  const times = timeAxis(largestOf(hosts.map((host) => host.work_ns.max)), AXIS_WIDTH, right, HOSTS_BOTTOM);
  const stride = Math.ceil(HOST_LABEL_WIDTH / size);
  const label = ({ host, start }) => {
    const name = fitText(displayName(host.name), stride * size - 10);
    return chartText(name, start + size / 2, HOSTS_BOTTOM + 13, "middle");
  };
  const chart = placeChart("hosts", "Work per host", width, HOSTS_BOTTOM + 24, [
    ...times.marks,
    ...columns.flatMap((column) => hostMarks(column, times.y)),
    ...columns.filter((_, place) => place % stride === 0).map(label),
  ]);
  const rows = [{ start: CHART_TOP, size: HOSTS_BOTTOM - CHART_TOP }];
  explore(chart, { columns, rows, describe: describeHost });

  const busiest = hosts.reduce((a, b) => (b.work_ns.mean > a.work_ns.mean ? b : a));
  setLegend("hosts-legend", [["work", "Mean of its ranks"], ["even", "Least to most"]]);
  setNote(
    "hosts-note",
    `The ranks on ${displayName(busiest.name)} work most: ${duration(busiest.work_ns.mean)} each.`,
    run.hosts > hosts.length && `These are a sample of about ${counted(run.hosts, "host")}.`,
  );
}
