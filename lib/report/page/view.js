// The view of a run: its fields, and the ways to a region, a rank and a step.
// A mark in a chart only chooses, so that nothing moves under the pointer. A link also goes there.
import { byId, link, scrollToPart } from "./dom.js";
import { cellOf, layOut } from "./icicle_layout.js";
import { ancestorsOf, elapsed, nodes, pathOf, root, summary } from "./model.js";
import {
  addFields, changeView, flagField, itemField, listField, numberField, textField, toggled, view, wordField,
} from "./state.js";
import { causeOf, slowStepOf } from "./steps_model.js";

const MOST_UNFOLDED = 80;

addFields({
  region: itemField(nodes, root),
  zoom: itemField(nodes, root),
  rank: numberField(summary.run.ranks),
  step: numberField(),
  from: numberField(), // with `to`, the part of the step that the timeline shows
  to: numberField(),
  search: textField,
  sort: textField,
  reversed: flagField,
  flat: flagField,
  folds: listField, // the regions that are not folded as they were at first
  scale: wordField("time", "percent"),
});

// A long table starts with only its large regions unfolded.
const startsFolded = (node) => nodes.length > MOST_UNFOLDED && node.weight < 0.1 * elapsed;

// Gives a function that tells whether a region is folded.
export function foldedRegions() {
  const folds = new Set(view.folds);
  return (node) => node !== root && startsFolded(node) !== folds.has(String(node.index));
}

export const toggleFold = (node) => changeView({ folds: toggled(view.folds, String(node.index)) });

// Each of the next four gives a change of the view.

export function choosing(node) {
  const folded = new Set(
    ancestorsOf(node)
      .filter(foldedRegions())
      .map(({ index }) => String(index)),
  );
  const kept = view.folds.filter((index) => !folded.delete(index));
  return { region: node, folds: [...kept, ...folded] };
}

// Moves the zoom only if the region would not be seen.
export function revealing(node) {
  const zoom = [view.zoom, root, node.parent].find((top) => cellOf(node, layOut(top))) ?? node;
  return { ...choosing(node), zoom };
}

export function zoomingOn(node) {
  const showsParent = node.children.length === 0 && node.parent && cellOf(node, layOut(node.parent));
  return { ...choosing(node), zoom: showsParent ? node.parent : node };
}

// A long step also chooses the region that grew, and the rank if that is known.
export function opening(step) {
  const [cause, slow] = [causeOf(step), slowStepOf(step)];
  const chosen = { ...(cause && revealing(cause)), ...(slow && { rank: slow.rank }) };
  return { step, from: undefined, to: undefined, ...chosen };
}

function linkToPart(id, text, change) {
  return link(text, () => {
    changeView(change());
    scrollToPart(id);
  });
}

export function regionLink(node, text = pathOf(node), change = revealing) {
  return linkToPart("region-parts", text, () => change(node));
}

export function rankLink(rank, text = `rank ${rank}`) {
  return summary.bins.length > 1 ? linkToPart("ranks-section", text, () => ({ rank })) : text;
}

export const stepLink = (step, text = `step ${step}`) =>
  linkToPart("step-section", text, () => opening(step));

// An address that was sent opens at what it chose. After a reload, the browser knows the place better.
export function scrollToChoice() {
  const parts = [
    [view.step !== undefined, "step-section"],
    [view.region !== root, "region-parts"],
    [view.rank !== undefined, "ranks-section"],
  ];
  const [, id] = parts.find(([isChosen, part]) => isChosen && !byId(part).hidden) ?? [];
  if (id && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
    scrollToPart(id);
  }
}
