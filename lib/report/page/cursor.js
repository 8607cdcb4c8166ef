// A chart's cursor, which the pointer, a finger and the arrow keys move from cell to cell.
import { plainKey, svg } from "./dom.js";
import { hideTip, showTip } from "./tip.js";

const CURSOR_MOVES = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

export const within = (value, least, most) => Math.max(least, Math.min(value, most));

// The row and column of the first cell that is nearest to a point.
function nearestCell(rows, x, y) {
  let nearest = { distance: Infinity };
  rows.forEach((cells, row) => {
    cells.forEach((cell, column) => {
      const across = x - within(x, cell.x, cell.x + cell.width);
      const distance = Math.hypot(across, y - within(y, cell.y, cell.y + cell.height));
      nearest = distance < nearest.distance ? { distance, row, column } : nearest;
    });
  });
  return [nearest.row, nearest.column];
}

// Returns a function that takes the chart's new `cells`, which are rows of {x, y, width, height}.
// `describe` gives the lines of a cell's tip, and `choose` acts on a click or Enter.
export function addCursor(chart) {
  const cursor = svg("rect", { class: "cursor" });
  let grid = { cells: [] };
  let [row, column] = [0, 0];
  let isShown = false;

  function hide() {
    if (isShown) {
      isShown = false;
      cursor.remove();
      hideTip();
    }
  }

  function show() {
    if (grid.cells.length === 0) {
      hide();
      return;
    }
    row = within(row, 0, grid.cells.length - 1);
    column = within(column, 0, grid.cells[row].length - 1);
    const cell = grid.cells[row][column];
    ["x", "y", "width", "height"].forEach((name) => cursor.setAttribute(name, cell[name]));
    if (!cursor.isConnected) {
      chart.append(cursor);
    }
    isShown = true;
    showTip(grid.describe(cell), () => {
      const { right, top } = cursor.getBoundingClientRect();
      return [right, top];
    });
  }

  function point({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(chart.getScreenCTM().inverse());
    [row = 0, column = 0] = nearestCell(grid.cells, x, y);
    show();
  }

  function move([across, down]) {
    const from = grid.cells[row][column];
    column += across;
    if (down !== 0 && grid.cells[row + down]) {
      row += down;
      [, column] = nearestCell([grid.cells[row]], from.x + from.width / 2, from.y);
    }
    show();
    cursor.scrollIntoView({ block: "nearest" });
  }

  const choose = () => isShown && grid.choose?.(grid.cells[row][column]);

  function press(event) {
    const key = plainKey(event);
    if (key in CURSOR_MOVES && grid.cells.length > 0) {
      event.preventDefault();
      show();
      move(CURSOR_MOVES[key]);
    } else if (key === "Enter") {
      choose();
    } else if (key === "Escape") {
      hide();
    }
  }

  chart.addEventListener("pointermove", point);
  chart.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && hide());
  chart.addEventListener("focus", () => chart.matches(":focus-visible") && show());
  chart.addEventListener("blur", hide);
  chart.addEventListener("keydown", press);
  chart.addEventListener("click", (event) => {
    point(event);
    choose();
  });
  return ({ cells, describe, choose: chooseCell }) => {
    grid = { cells: cells.filter((cellsOfRow) => cellsOfRow.length > 0), describe, choose: chooseCell };
    if (isShown) {
      show();
    }
  };
}
