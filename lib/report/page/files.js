// The slowest files.
import { byId, html, setNote } from "./dom.js";
import { byteSize, count, duration, percent } from "./format.js";
import { displayName, mergedRanks, summary } from "./model.js";

const FIRST_FILES = 10;

function fileRow(file, inAllFiles) {
  const share = file.ns / Math.max(inAllFiles, 1);
  const bytes = file.bytes_read + file.bytes_written;
  const cell = (text) => html("td", {}, text);
  return html(
    "tr",
    {},
    html("td", { class: "words" }, html("bdi", {}, displayName(file.name))),
    html("td", { class: "share file", style: `--share: ${100 * share}%` }, percent(share)),
    cell(duration(file.ns)),
    cell(file.bytes_read > 0 && byteSize(file.bytes_read)),
    cell(file.bytes_written > 0 && byteSize(file.bytes_written)),
    cell(bytes > 0 && file.ns > 0 && `${byteSize((1e9 * bytes) / file.ns)}/s`),
    cell(count(file.calls)),
    mergedRanks > 1 && cell(file.ranks && count(file.ranks)),
  );
}

function drawFiles(all) {
  const { files } = summary;
  const inAllFiles = files.reduce((sum, file) => sum + file.ns, 0);
  const figures = ["Share", "Time", "Read", "Written", "Rate", "Calls", mergedRanks > 1 && "Ranks"];
  const headings = figures.map((text) => text && html("th", { scope: "col" }, text));
  const shown = all ? files : files.slice(0, FIRST_FILES);
  byId("files").replaceChildren(
    html("thead", {}, html("tr", {}, html("th", { scope: "col", class: "words" }, "File"), ...headings)),
    html("tbody", {}, ...shown.map((file) => fileRow(file, inAllFiles))),
  );
  const more = byId("more-files");
  more.hidden = files.length <= FIRST_FILES;
  more.textContent = all ? "Show fewer" : `Show all ${files.length}`;
  more.onclick = () => drawFiles(!all);
}

export function startFiles() {
  if (summary.files) {
    byId("files-section").hidden = false;
    drawFiles(false);
    setNote(
      "files-note",
      "Shares are of the time in all files.",
      mergedRanks > 1 && "Figures are summed over the ranks, so a rate is that of one.",
    );
  }
}
