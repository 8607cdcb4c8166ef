// Where the icicle's cells go: a row for each depth, and each region as wide as its mean time.

export const ICICLE_LEVELS = 12;
const NARROWEST_CELL = 0.006;

function cellsUnder({ node, left, width }) {
  // Children can outweigh their parent: a rank's time in each is that of its own slowest thread.
  const total = node.children.reduce((sum, child) => sum + child.weight, 0);
  const scale = width / Math.max(node.weight, total, 1);
  const wide = node.children.filter((child) => child.weight * scale >= NARROWEST_CELL);
  const cells = [];
  let next = left;
  for (const child of wide) {
    cells.push({ node: child, left: next, width: child.weight * scale });
    next += child.weight * scale;
  }
  const restWidth = left + total * scale - next;
  if (restWidth >= NARROWEST_CELL) {
    cells.push({ node, left: next, width: restWidth, rest: node.children.length - wide.length });
  }
  return cells;
}

// Rows of {node, left, width}, in shares of the whole width. A cell with `rest` stands for that many
// children of its node, each too narrow to draw.
export function layOut(top) {
  const rows = [];
  let row = [{ node: top, left: 0, width: 1 }];
  while (row.length > 0 && rows.length < ICICLE_LEVELS) {
    rows.push(row);
    row = row.filter((cell) => !cell.rest).flatMap(cellsUnder);
  }
  return rows;
}

export const cellOf = (node, rows) => rows.flat().find((cell) => cell.node === node && !cell.rest);
