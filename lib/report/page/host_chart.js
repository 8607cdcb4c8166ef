// Work per host. It shows a slow node that the bins hide by mixing the ranks of several hosts.
import {
  AXIS_WIDTH, CHART_TOP, chartBox, chartText, chartWidth, drawChart, fitText, largestOf, timeAxis,
} from "./chart.js";
import { byId, setLegend, setNote } from "./dom.js";
import { counted, displayName, duration } from "./format.js";
import { root, summary, workOf } from "./model.js";
import { briefHost, isBinned } from "./rank_axis.js";
import { changeView, follow } from "./state.js";
import { rankLink } from "./view.js";

const HOSTS_BOTTOM = 140;
const HOST_LABEL_WIDTH = 90;

function hostMarks(cell, y) {
  const { min, max, mean } = cell.host.work_ns;
  const width = Math.max(1, Math.min(cell.width - 1, 18));
  const x = cell.x + (cell.width - width) / 2;
  return [
    chartBox("even", { x, y: y(max), width, height: y(min) - y(max) }),
    chartBox("work", { x, y: y(mean) - 1.5, width, height: 3 }),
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

function drawHostChart() {
  const { hosts } = summary;
  const width = chartWidth("hosts");
  const right = width - HOST_LABEL_WIDTH / 2;
  const box = { y: CHART_TOP, width: (right - AXIS_WIDTH) / hosts.length, height: HOSTS_BOTTOM - CHART_TOP };
  const cells = hosts.map((host, place) => ({ host, x: AXIS_WIDTH + place * box.width, ...box }));
  const times = timeAxis(largestOf(hosts.map((host) => host.work_ns.max)), AXIS_WIDTH, right, HOSTS_BOTTOM);
  const stride = Math.ceil(HOST_LABEL_WIDTH / box.width);
  const label = ({ host, x }, place) => {
    const name = place % stride === 0 && fitText(briefHost(host.name), stride * box.width - 10);
    return name && chartText(name, x + box.width / 2, HOSTS_BOTTOM + 13, "middle");
  };
  drawChart("hosts", {
    label: "Work per host",
    width,
    height: HOSTS_BOTTOM + 24,
    marks: [times.marks, cells.map((cell) => hostMarks(cell, times.y)), cells.map(label)],
    cells: [cells],
    describe: describeHost,
    choose: ({ host }) => changeView({ rank: host.work_ns.max_rank }),
  });
}

// A host is named only if its least busy rank is nearer to the busiest of all than to the mean.
function busiestSentence() {
  const { max, max_rank: rank, mean } = workOf(root.region);
  const host = summary.hosts.find(({ work_ns: work }) => work.max_rank === rank);
  const against = `against a mean of ${duration(mean)}.`;
  if (host?.ranks > 1 && host.work_ns.min > (mean + max) / 2) {
    const least = duration(host.work_ns.min);
    return `All ranks on ${displayName(host.name)} work long: at least ${least}, ${against}`;
  }
  const where = host && ` on ${displayName(host.name)}`;
  return [rankLink(rank, `Rank ${rank}`), where, ` works most: ${duration(max)}, ${against}`];
}

export function startHostChart() {
  const { hosts, run } = summary;
  if (hosts.length > 1 && isBinned) {
    byId("hosts-section").hidden = false;
    setLegend("hosts-legend", [
      ["work", "Mean of its ranks"],
      ["even", "Least to most"],
    ]);
    const sample = run.hosts > hosts.length && `These are a sample of about ${counted(run.hosts, "host")}.`;
    setNote("hosts-note", busiestSentence(), sample);
    follow(["width"], drawHostChart);
  }
}
