// The functions that the samples found: in the whole run, or in the chosen region's own code.
import { byId, clipped, html, link, present, setChildren, setNote } from "./dom.js";
import { counted, displayName, duration, percent } from "./format.js";
import { drawListing, shareBar } from "./listing.js";
import { legend, root, severalRanks } from "./model.js";
import { changeView, follow, view } from "./state.js";
import { rankLink, revealing } from "./view.js";

const FIRST_SPOTS = 8;

const isDoubtful = (spot) => spot.samples < legend.enough_samples;

function linesOf({ file, lines = [], ns }) {
  const fileOf = (line, index) => (index > 0 && line.file === file ? "" : displayName(line.file));
  const describe = (line, index) => `${fileOf(line, index)}:${line.line} (${percent(line.ns / (ns || 1))})`;
  return lines.map(describe).join(", ");
}

// Where it is goes under its name, so that neither squeezes the other.
function functionCell(spot) {
  const name = displayName(spot.function);
  const outer = spot.inlined_in && `inlined in ${displayName(spot.inlined_in)}`;
  const where = present([displayName(spot.object), linesOf(spot)]).join(" · ");
  const line = (tag, text) => text && html(tag, { title: text }, clipped(text));
  return [line("div", name), line("small", outer), html("small", {}, where)];
}

function spotColumns(sampled) {
  const time = (spot) => (isDoubtful(spot) ? "~" : "") + duration(spot.ns);
  return [
    ["Function", functionCell, "long"],
    ["Share", (spot) => shareBar(spot.ns / Math.max(sampled, 1), "even")],
    ["CPU time", (spot) => html("span", { title: counted(spot.samples, "sample") }, time(spot))],
    severalRanks && ["Max", (spot) => duration(spot.max)],
    severalRanks && ["at", (spot) => rankLink(spot.max_rank, String(spot.max_rank))],
  ];
}

function drawHotSpots() {
  const { hot_spots: spots = [], sampled_ns: sampled } = view.region.region;
  const isWhole = view.region === root;
  byId("spots-title").textContent = isWhole ? "Hot spots" : `Hot spots in ${view.region.name}`;
  setChildren("spots-whole", !isWhole && link("Show the whole run", () => changeView(revealing(root))));
  drawListing("spots", spotColumns(sampled?.mean ?? 0), spots, FIRST_SPOTS);
  const scope = isWhole ? "the program's own code" : "this region's own code, without the regions inside it";
  setNote(
    "spots-note",
    spots.length > 0 ? `Shares are of the CPU time in ${scope}.` : `No sample fell in ${scope}.`,
    "MPI calls, file I/O and idle OpenMP threads are left out.",
    spots.some(isDoubtful) && `~ Fewer than ${legend.enough_samples} samples: too few to trust.`,
  );
}

export function startHotSpots() {
  if (root.region.sampled_ns) {
    byId("spots-section").hidden = false;
    follow(["region", "all"], drawHotSpots);
  }
}
