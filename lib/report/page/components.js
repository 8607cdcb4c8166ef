// The components of a coupled job: where each one's time goes, whom it waits for, and the advice.
import { byId, html, setLegend, setNote } from "./dom.js";
import { count, counted, displayName, duration, percent, printable, shorten } from "./format.js";
import { drawListing } from "./listing.js";
import { elapsed, legend, nodes, summary } from "./model.js";
import { follow } from "./state.js";
import { regionLink, zoomingOn } from "./view.js";

const FIRST_COMPONENTS = 12;
const ROLE_REMARKS = { server: "(a server)" };

function busyBar({ busy = 0, idle = 0, work_ns: work }) {
  if (!work) {
    return "";
  }
  const width = (time) => `width: ${(100 * time) / (elapsed || 1)}%`;
  const part = (tone, time) => html("span", { class: tone, style: width(time) });
  const label = `Busy for ${duration(busy)}, idle for ${duration(idle)}`;
  return html("div", { class: "turns", role: "img", "aria-label": label, title: label },
    part("work", busy), part("wait", idle));
}

function folderOf({ folder = "." }) {
  if (folder === ".") {
    return "";
  }
  const name = html("bdi", {}, displayName(folder));
  const page = `./${encodeURIComponent(folder)}/summary.html`;
  return legend.component_pages ? html("a", { href: page }, name) : name;
}

function nameOf({ name, region }) {
  const node = nodes[region];
  return node ? regionLink(node, displayName(name), zoomingOn) : html("bdi", {}, displayName(name));
}

const meanOf = (stat) => stat && duration(stat.mean);
const suggestion = (each) => summary.coupling.advice && each.work_ns && count(each.suggested_ranks);

const COMPONENT_COLUMNS = [
  ["Component", nameOf, "words"],
  ["Ranks", ({ ranks }) => count(ranks)],
  ["Which", ({ rank_list: list = "" }) => printable(shorten(list, 24))],
  ["Time", busyBar, "bar"],
  ["Work", ({ work_ns: work }) => meanOf(work)],
  ["Waiting", ({ wait_ns: wait }) => meanOf(wait)],
  ["Efficiency", ({ efficiency }) => efficiency !== undefined && percent(efficiency)],
  ["Waits for", ({ role, waits_for: whom = "" }) => ROLE_REMARKS[role] ?? displayName(whom), "words"],
  ["Suggested ranks", suggestion],
  ["Folder", folderOf, "words"],
];

function ensembleNote({ members, busy_ns: busy }) {
  const member = (time, place) => `${duration(time)} (${displayName(summary.components[place].name)})`;
  const range = `from ${member(busy.min, busy.min_rank)} to ${member(busy.max, busy.max_rank)}`;
  const mean = `${duration(busy.mean)} ± ${duration(busy.stddev)}`;
  return `${counted(members, "component")} are alike, and busy for ${mean}, ${range}.`;
}

export function startComponents() {
  const { coupling, components = [] } = summary;
  if (!coupling || components.length === 0) {
    return;
  }
  byId("components-section").hidden = false;
  follow(["all"], () => drawListing("components", COMPONENT_COLUMNS, components, FIRST_COMPONENTS));
  const hasBars = components.some((component) => component.work_ns);
  setLegend("components-legend", hasBars ? [["work", "Busy"], ["wait", "Idle"]] : []);
  byId("advice").textContent = printable(coupling.advice ?? "");
  setNote(
    "components-note",
    coupling.ensemble && ensembleNote(coupling.ensemble),
    coupling.cost === undefined && "Who waits for whom was not measured: link or preload ticktree-pmpi.",
    hasBars && "A component is idle while even its slowest rank waits. Work and waiting are its mean rank's.",
    !legend.component_pages && components.some(folderOf) && "Report on a folder for its own page.",
  );
}
