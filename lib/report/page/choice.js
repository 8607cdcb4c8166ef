// The bar that stays in sight, names the chosen region, rank and step, and leads to each.
import { clipped, html, link, setChildren } from "./dom.js";
import { duration } from "./format.js";
import { pathOf, root } from "./model.js";
import { changeView, follow, view } from "./state.js";
import { rankLink, regionLink, stepLink } from "./view.js";

function drawChoice() {
  const { region: node, rank, step } = view;
  const isAny = node !== root || rank !== undefined || step !== undefined;
  const nothing = {
    region: root,
    zoom: root,
    rank: undefined,
    step: undefined,
    from: undefined,
    to: undefined,
  };
  setChildren(
    "choice",
    regionLink(node, clipped(pathOf(node))),
    html("span", {}, duration(node.region.wall_ns.mean)),
    rank !== undefined && rankLink(rank),
    step !== undefined && stepLink(step),
    isAny && link("Clear", () => changeView(nothing), { id: "clear" }),
  );
}

export function startChoice() {
  follow(["region", "rank", "step"], drawChoice);
}
