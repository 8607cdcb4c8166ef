// The functions that the samples found: in the whole run, or in the chosen region's own code.
import { byId, html, link, setNote } from "./dom.js";
import { counted, duration, percent } from "./format.js";
import { revealInIcicle } from "./icicle.js";
import { displayName, legend, mergedRanks, pathOf, root } from "./model.js";
import { follow, view } from "./view.js";

const FIRST_SPOTS = 10;

let showsAllSpots = false;

const isDoubtful = (spot) => spot.samples < legend.enough_samples;

function linesOf({ file, lines = [], ns }) {
  const fileOf = (line, index) => (index > 0 && line.file === file ? "" : displayName(line.file));
  const describe = (line, index) => `${fileOf(line, index)}:${line.line} (${percent(line.ns / (ns || 1))})`;
  return lines.map(describe).join(", ");
}

function spotRow(spot, sampled) {
  const share = spot.ns / Math.max(sampled, 1);
  const outer = spot.inlined_in && html("small", {}, `inlined in ${displayName(spot.inlined_in)}`);
  const samples = counted(spot.samples, "sample");
  return html(
    "tr",
    {},
    html("td", { class: "words" }, html("bdi", {}, displayName(spot.function)), outer),
    html("td", { class: "share even", style: `--share: ${100 * share}%` }, percent(share)),
    html("td", { title: samples }, (isDoubtful(spot) ? "~" : "") + duration(spot.ns)),
    mergedRanks > 1 && html("td", {}, `${duration(spot.max)} (rank ${spot.max_rank})`),
    html("td", { class: "words" }, displayName(spot.object)),
    html("td", { class: "words" }, linesOf(spot)),
  );
}

function spotHeadings() {
  const heading = (text, style) => html("th", { scope: "col", class: style }, text);
  return html(
    "tr",
    {},
    heading("Function", "words"),
    heading("Share"),
    heading("CPU time"),
    mergedRanks > 1 && heading("Most on a rank"),
    heading("Where", "words"),
    heading("Lines", "words"),
  );
}

function drawHotSpots() {
  const { hot_spots: spots = [], sampled_ns: sampled } = view.chosen.region;
  const shown = showsAllSpots ? spots : spots.slice(0, FIRST_SPOTS);
  const isWhole = view.chosen === root;
  byId("spots-title").textContent = isWhole ? "Hot spots" : `Hot spots in ${pathOf(view.chosen)}`;
  byId("spots-whole").replaceChildren(isWhole ? "" : link("Show the whole run", () => revealInIcicle(root)));
  byId("spots").replaceChildren(
    html("thead", {}, spots.length > 0 && spotHeadings()),
    html("tbody", {}, ...shown.map((spot) => spotRow(spot, sampled?.mean ?? 0))),
  );
  const scope = isWhole ? "the program's own code" : "this region's own code, without the regions inside it";
  setNote(
    "spots-note",
    spots.length > 0 ? `Shares are of the CPU time in ${scope}.` : `No sample fell in ${scope}.`,
    "MPI calls, file I/O and idle OpenMP threads are left out.",
    shown.some(isDoubtful) && `~ Fewer than ${legend.enough_samples} samples: too few to trust.`,
  );
  const more = byId("more-spots");
  more.hidden = spots.length <= FIRST_SPOTS;
  more.textContent = showsAllSpots ? "Show fewer" : `Show all ${spots.length}`;
}

export function startHotSpots() {
  if (root.region.sampled_ns) {
    byId("spots-section").hidden = false;
    byId("more-spots").addEventListener("click", () => {
      showsAllSpots = !showsAllSpots;
      drawHotSpots();
    });
    follow(["chosen"], drawHotSpots);
  }
}
