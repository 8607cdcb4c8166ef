// The slowest files.
import { byId, clipped, html, setNote } from "./dom.js";
import { byteSize, count, displayName, duration } from "./format.js";
import { drawListing, shareBar } from "./listing.js";
import { severalRanks, summary } from "./model.js";
import { follow } from "./state.js";

const FIRST_FILES = 10;

function rateOf({ bytes_read: read, bytes_written: written, ns }) {
  return read + written > 0 && ns > 0 && `${byteSize((1e9 * (read + written)) / ns)}/s`;
}

function drawFiles() {
  const inAllFiles = summary.files.reduce((sum, file) => sum + file.ns, 0);
  const columns = [
    ["File", ({ name }) => html("div", { title: displayName(name) }, clipped(displayName(name))), "long"],
    ["Share", ({ ns }) => shareBar(ns / Math.max(inAllFiles, 1), "file")],
    ["Time", ({ ns }) => duration(ns)],
    ["Read", ({ bytes_read: bytes }) => bytes > 0 && byteSize(bytes)],
    ["Written", ({ bytes_written: bytes }) => bytes > 0 && byteSize(bytes)],
    ["Rate", rateOf],
    ["Calls", ({ calls }) => count(calls)],
    severalRanks && ["Ranks", ({ ranks }) => ranks && count(ranks)],
  ];
  drawListing("files", columns, summary.files, FIRST_FILES);
}

export function startFiles() {
  if (summary.files) {
    byId("files-section").hidden = false;
    follow(["all"], drawFiles);
    setNote(
      "files-note",
      "Shares are of the time in all files.",
      severalRanks && "Figures are summed over the ranks, so a rate is that of one.",
    );
  }
}
