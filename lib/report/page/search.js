// The regions that the search means: by a part of a name, or of a path as the findings print it.
import { nodes, root } from "./model.js";
import { view } from "./state.js";

// Each is a set of nodes: those that match, and those that match or are under one that does.
let found = {};

function findRegions(search) {
  const text = search.trim().toLowerCase();
  const parts = text.split(/[>›/]|\.\.\.|…/).map((part) => part.trim()).filter((part) => part);
  const [matches, beneath] = [new Set(), new Set(text ? [] : [root])];
  const partsSeen = new Map([[root, 0]]); // along the path, short of the last
  for (const node of nodes) {
    let rest = node.name.toLowerCase();
    const holdsText = rest.includes(text);
    let seen = partsSeen.get(node.parent);
    for (; seen < parts.length - 1 && rest.includes(parts[seen]); seen++) {
      rest = rest.slice(rest.indexOf(parts[seen]) + parts[seen].length);
    }
    partsSeen.set(node, seen);
    if (holdsText || (seen === parts.length - 1 && rest.includes(parts[seen]))) {
      matches.add(node);
    }
    if (matches.has(node) || beneath.has(node.parent)) {
      beneath.add(node);
    }
  }
  return { search, matches, beneath };
}

function currentlyFound() {
  found = found.search === view.search ? found : findRegions(view.search);
  return found;
}

export const isSearching = () => view.search.trim() !== "";
export const matchesSearch = (node) => currentlyFound().matches.has(node);
export const isUnderMatch = (node) => currentlyFound().beneath.has(node);
