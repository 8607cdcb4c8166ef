// The table of regions. Only the rows in sight exist as elements, so its length costs nothing.
import { COLUMN_WIDTH, NAME_COLUMN, SHARE_COLUMN, columnsThatFit, isBySelf, sortColumn } from "./columns.js";
import { within } from "./cursor.js";
import { byId, clipped, html, plainKey, setChildren, setNote } from "./dom.js";
import { count, counted } from "./format.js";
import { isOnPaper } from "./frame.js";
import { shareBar } from "./listing.js";
import { descend, nodes, pathOf, placeOf, root, severalRanks, toneOfCall } from "./model.js";
import { isSearching, matchesSearch } from "./search.js";
import { changeView, follow, view } from "./state.js";
import { foldedRegions, revealing, toggleFold, zoomingOn } from "./view.js";

const ROW_HEIGHT = 24;
const ROWS_IN_SIGHT = 14;
const ROWS_DRAWN = 60;
const DEEPEST_INDENT = 8;
const LEAST_NAME_WIDTH = 150;
const NAME_SHARE = 0.3;

const collator = new Intl.Collator("en", { numeric: true });

let listed = [];
let shownColumns = [];

const isFlat = () => view.flat || isBySelf() || isSearching();
const isDescending = () => (sortColumn() !== NAME_COLUMN) !== view.reversed;
const openRow = (node, how) => changeView(isSearching() ? zoomingOn(node) : revealing(node), how);

function sorted(unsorted) {
  const column = sortColumn();
  const compare = column === NAME_COLUMN ? collator.compare : (a, b) => (a ?? -1) - (b ?? -1);
  const sign = isDescending() ? -1 : 1;
  return [...unsorted].sort((a, b) => sign * compare(column.value(a), column.value(b)));
}

function twistOf(node) {
  return html("span", {
    class: "twist",
    style: `margin-left: ${8 * Math.min(node.depth - 1, DEEPEST_INDENT)}px`,
    click: (event) => {
      if (node.children.length > 0) {
        event.stopPropagation();
        toggleFold(node);
      }
    },
  });
}

function nameCell(node) {
  const remarks = [
    node.region.open > 0 && "open",
    isFlat() && node.depth > 1 && `in ${placeOf(node)}`,
    !isFlat() && node.depth - 1 > DEEPEST_INDENT && `depth ${node.depth}`,
  ];
  const notes = remarks.map((remark) => remark && html("small", {}, remark));
  return html(
    "td",
    { title: pathOf(node) },
    html("div", {}, !isFlat() && twistOf(node), clipped(node.name), notes),
  );
}

function figureCell(node, column) {
  const value = node.region.ranks > 0 ? column.value(node) : undefined;
  if (value === undefined) {
    return html("td", {});
  }
  const text =
    column === SHARE_COLUMN ? shareBar(value, toneOfCall(node.region) ?? "even") : column.format(value);
  return html("td", column.isNotable?.(node) ? { class: "notable" } : {}, text);
}

function tableRow(node, place, isFolded) {
  const attributes = {
    id: `region-${node.index}`,
    "aria-rowindex": place + 2,
    "aria-level": isFlat() ? 1 : node.depth,
    "aria-expanded": isFlat() || node.children.length === 0 ? undefined : !isFolded(node),
    "aria-selected": node === view.region,
    click: () => openRow(node),
  };
  return html(
    "tr",
    attributes,
    nameCell(node),
    shownColumns.map((column) => figureCell(node, column)),
  );
}

function drawRows() {
  const top = isOnPaper() ? 0 : Math.floor(byId("table-view").scrollTop / ROW_HEIGHT) - ROWS_IN_SIGHT;
  const first = within(top, 0, listed.length - ROWS_DRAWN);
  const drawn = listed.slice(first, first + ROWS_DRAWN);
  const isFolded = foldedRegions();
  const space = (rows) => html("tr", { style: `height: ${rows * ROW_HEIGHT}px`, "aria-hidden": true });
  setChildren(
    "table-rows",
    space(first),
    drawn.map((node, offset) => tableRow(node, first + offset, isFolded)),
    space(listed.length - first - drawn.length),
  );
  byId("table").setAttribute("aria-activedescendant", byId(`region-${view.region.index}`)?.id ?? "");
}

function columnHeading(column) {
  const isSorting = column === sortColumn();
  const click = () => changeView({ sort: column.key, reversed: isSorting && !view.reversed });
  const direction = isDescending() ? "descending" : "ascending";
  const attributes = {
    scope: "col",
    style: column === NAME_COLUMN ? undefined : `width: ${COLUMN_WIDTH}px`,
    "aria-sort": isSorting ? direction : undefined,
  };
  const title = (isBySelf() && column.selfTitle) || column.title;
  return html("th", attributes, html("button", { type: "button", title: column.meaning, click }, title));
}

// A row that is partly in sight may be under the pointer, and stays.
function scrollToChosenRow() {
  const top = listed.indexOf(view.region) * ROW_HEIGHT;
  const scroller = byId("table-view");
  const highest = top + ROW_HEIGHT - scroller.clientHeight;
  if (top >= 0 && (scroller.scrollTop >= top + ROW_HEIGHT || scroller.scrollTop <= highest)) {
    scroller.scrollTop = within(scroller.scrollTop, highest + ROW_HEIGHT, top);
    drawRows();
  }
}

function drawTableNote() {
  setNote(
    "table-note",
    isSearching() && `${count(listed.length)} of ${counted(nodes.length, "region")} match.`,
    isOnPaper() &&
      listed.length > ROWS_DRAWN &&
      `The first ${ROWS_DRAWN} of ${counted(listed.length, "row")}.`,
    severalRanks &&
      (isBySelf() ? "Self is a mean over all ranks." : "Means are over the ranks that entered."),
  );
}

function drawTable(changed) {
  const scroller = byId("table-view");
  const isFolded = foldedRegions();
  const openChildren = (node) => (isFolded(node) ? [] : sorted(node.children));
  listed = isFlat() ? sorted(nodes.filter(matchesSearch)) : descend(root, openChildren);
  const width = scroller.offsetWidth;
  shownColumns = columnsThatFit(width - Math.max(LEAST_NAME_WIDTH, NAME_SHARE * width));
  if (["search", "sort", "reversed", "flat"].some((key) => changed.includes(key))) {
    scroller.scrollTop = 0;
  }
  byId("flat").checked = view.flat || isBySelf();
  if (byId("search").value !== view.search) {
    byId("search").value = view.search;
  }
  byId("table").setAttribute("aria-rowcount", listed.length + 1);
  setChildren("table-headings", [NAME_COLUMN, ...shownColumns].map(columnHeading));
  drawRows();
  drawTableNote();
  if (changed.includes("region")) {
    scrollToChosenRow();
  }
}

function moveInTable(event) {
  const key = plainKey(event);
  const node = view.region;
  const place = listed.indexOf(node);
  const moves = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -ROWS_IN_SIGHT,
    PageDown: ROWS_IN_SIGHT,
    Home: -Infinity,
    End: Infinity,
  };
  const inTree = place >= 0 && !isFlat();
  if (key in moves && listed.length > 0) {
    openRow(listed[within(place + moves[key], 0, listed.length - 1)], { passing: true });
  } else if (
    inTree &&
    key === (foldedRegions()(node) ? "ArrowRight" : "ArrowLeft") &&
    node.children.length > 0
  ) {
    toggleFold(node);
  } else if (inTree && key === "ArrowLeft" && node.parent !== root) {
    openRow(node.parent, { passing: true });
  } else {
    return;
  }
  event.preventDefault();
  scrollToChosenRow();
  byId(`region-${view.region.index}`)?.scrollIntoView({ block: "nearest" });
}

export function startTable() {
  const scroller = byId("table-view");
  byId("table").addEventListener("keydown", moveInTable);
  scroller.style.setProperty("--row", `${ROW_HEIGHT}px`);
  scroller.style.setProperty("--least", `${(Math.min(nodes.length, ROWS_IN_SIGHT) + 1) * ROW_HEIGHT + 2}px`);
  scroller.addEventListener("scroll", drawRows);
  byId("flat").addEventListener("change", ({ target }) => {
    changeView({ flat: target.checked, ...(isBySelf() && { sort: "", reversed: false }) });
  });
  byId("search").addEventListener("input", ({ target }) =>
    changeView({ search: target.value }, { passing: true }),
  );
  follow(["region", "search", "sort", "reversed", "flat", "folds", "width"], drawTable);
}
