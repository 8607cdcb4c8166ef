// The table of regions. Only the rows in sight exist as elements, so its length costs nothing.
import { COLUMNS, IMBALANCE_COLUMN, NAME_COLUMN, SHARE_COLUMN } from "./columns.js";
import { byId, html, setNote } from "./dom.js";
import { count, counted } from "./format.js";
import { revealInIcicle } from "./icicle.js";
import { ancestorsOf, descend, isUneven, nodes, pathOf, root, shareOf, toneOfCall } from "./model.js";
import { changeView, follow, matchesSearch, view } from "./view.js";

const ROW_HEIGHT = 24;
const ROWS_IN_SIGHT = 18;
const ROWS_DRAWN = 80;
const DEEPEST_INDENT = 10;

const collator = new Intl.Collator("en", { numeric: true });

// A long table starts with only its large regions unfolded.
const collapsed = new Set(nodes.length > ROWS_DRAWN ? nodes.filter((node) => shareOf(node) < 0.1) : []);
let order = { column: SHARE_COLUMN, descending: true };
let listed = [];

const isFlat = () => byId("flat").checked || view.search !== "";

function sorted(unsorted) {
  const { column, descending } = order;
  const compare = column === NAME_COLUMN ? collator.compare : (a, b) => (a ?? -1) - (b ?? -1);
  return [...unsorted].sort((a, b) => compare(column.value(a), column.value(b)) * (descending ? -1 : 1));
}

function toggle(node) {
  if (!collapsed.delete(node)) {
    collapsed.add(node);
  }
  listRows();
}

function nameCell(node) {
  const name = html("bdi", {}, node.name);
  const open = node.region.open > 0 && html("small", {}, "open");
  if (isFlat()) {
    const place = node.parent !== root && html("small", {}, `in ${node.parent.name}`);
    return html("td", { title: pathOf(node) }, name, open, place);
  }
  const twist = html("span", {
    class: "twist",
    style: `margin-left: ${10 * Math.min(node.depth - 1, DEEPEST_INDENT)}px`,
    click: (event) => {
      event.stopPropagation();
      toggle(node);
    },
  });
  const depth = node.depth - 1 > DEEPEST_INDENT && html("small", {}, `depth ${node.depth}`);
  return html("td", { title: pathOf(node) }, twist, name, open, depth);
}

function figureCell(node, column) {
  const value = column.value(node);
  const text = value !== undefined && column.format(value);
  if (column === SHARE_COLUMN) {
    const tone = toneOfCall(node.region) ?? "even";
    return html("td", { class: `share ${tone}`, style: `--share: ${100 * value}%` }, text);
  }
  const notable = column === IMBALANCE_COLUMN && isUneven(node);
  return html("td", notable ? { class: "notable" } : {}, text);
}

function tableRow(node, place) {
  const attributes = {
    id: `region-${node.index}`,
    "aria-rowindex": place + 2,
    "aria-level": isFlat() ? 1 : node.depth,
    "aria-expanded": isFlat() || node.children.length === 0 ? undefined : !collapsed.has(node),
    "aria-selected": node === view.chosen,
    click: () => revealInIcicle(node),
  };
  const figures = COLUMNS.slice(1).map((column) => figureCell(node, column));
  return html("tr", attributes, nameCell(node), ...figures);
}

function drawRows() {
  const table = byId("table");
  const top = Math.floor(byId("table-view").scrollTop / ROW_HEIGHT) - ROWS_IN_SIGHT;
  const first = Math.max(0, Math.min(top, listed.length - ROWS_DRAWN));
  const drawn = listed.slice(first, first + ROWS_DRAWN);
  const space = (rows) => html("tr", { style: `height: ${rows * ROW_HEIGHT}px`, "aria-hidden": true });
  table.tBodies[0].replaceChildren(
    space(first),
    ...drawn.map((node, offset) => tableRow(node, first + offset)),
    space(listed.length - first - drawn.length),
  );
  table.setAttribute("aria-activedescendant", table.querySelector('[aria-selected="true"]')?.id ?? "");
}

function listRows() {
  const openChildren = (node) => (collapsed.has(node) ? [] : sorted(node.children));
  listed = isFlat() ? sorted(nodes.filter(matchesSearch)) : descend(root, openChildren);
  byId("table").setAttribute("aria-rowcount", listed.length + 1);
  const matches = `${count(listed.length)} of ${counted(nodes.length, "region")} match.`;
  setNote("table-note", nodes.length === 0 && "No region was timed.", view.search && matches);
  drawRows();
}

function scrollToChosen() {
  const place = listed.indexOf(view.chosen);
  const scroller = byId("table-view");
  if (place >= 0) {
    const least = (place + 2) * ROW_HEIGHT - scroller.clientHeight;
    scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, least), place * ROW_HEIGHT);
    drawRows();
  }
}

function markOrder() {
  byId("table").querySelectorAll("th").forEach((heading, place) => {
    heading.removeAttribute("aria-sort");
    if (COLUMNS[place] === order.column) {
      heading.setAttribute("aria-sort", order.descending ? "descending" : "ascending");
    }
  });
}

function sortBy(column) {
  order = { column, descending: column === order.column ? !order.descending : column !== NAME_COLUMN };
  markOrder();
  byId("table-view").scrollTop = 0;
  listRows();
}

function columnHeading(column) {
  const attributes = { type: "button", title: column.meaning, click: () => sortBy(column) };
  const style = column.width && `width: ${column.width}px`;
  return html("th", { scope: "col", style }, html("button", attributes, column.title));
}

function moveInTable(event) {
  const place = listed.indexOf(view.chosen);
  const moves = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -ROWS_IN_SIGHT,
    PageDown: ROWS_IN_SIGHT,
    Home: -Infinity,
    End: Infinity,
  };
  const inTree = place >= 0 && !isFlat();
  const foldKey = collapsed.has(view.chosen) ? "ArrowRight" : "ArrowLeft";
  if (event.key in moves && listed.length > 0) {
    revealInIcicle(listed[Math.max(0, Math.min(place + moves[event.key], listed.length - 1))]);
  } else if (inTree && event.key === foldKey && view.chosen.children.length > 0) {
    toggle(view.chosen);
  } else if (inTree && event.key === "ArrowLeft" && view.chosen.parent !== root) {
    revealInIcicle(view.chosen.parent);
  } else {
    return;
  }
  event.preventDefault();
}

export function startTable() {
  const table = byId("table");
  const scroller = byId("table-view");
  table.append(html("thead", {}, html("tr", {}, ...COLUMNS.map(columnHeading))), html("tbody", {}));
  table.addEventListener("keydown", moveInTable);
  scroller.style.setProperty("--row", `${ROW_HEIGHT}px`);
  scroller.style.setProperty("--least", `${(Math.min(nodes.length, ROWS_IN_SIGHT) + 1) * ROW_HEIGHT + 2}px`);
  scroller.addEventListener("scroll", drawRows);
  byId("flat").addEventListener("change", listRows);
  byId("search").addEventListener("input", ({ target }) => {
    scroller.scrollTop = 0;
    changeView({ search: target.value.trim().toLowerCase() });
  });
  byId("tree").classList.toggle("empty", nodes.length === 0);
  markOrder();
  follow(["chosen", "search"], (change) => {
    ancestorsOf(view.chosen).forEach((ancestor) => collapsed.delete(ancestor));
    listRows();
    if (change.chosen) {
      scrollToChosen();
    }
  });
}
