// The lines of text that stand beside the mark under the pointer or the cursor.
import { byId, html, present, setChildren } from "./dom.js";

const TIP_GAP = 14;

let tipPoint;

export function hideTip() {
  tipPoint = undefined;
  setChildren("tip");
}

function placeTip() {
  if (!tipPoint) {
    return;
  }
  const [x, y] = tipPoint();
  const tip = byId("tip");
  const { width, height } = tip.getBoundingClientRect();
  const fitsRight = x + TIP_GAP + width < document.documentElement.clientWidth;
  const fitsBelow = y + TIP_GAP + height < window.innerHeight;
  tip.style.left = `${Math.max(0, fitsRight ? x + TIP_GAP : x - TIP_GAP - width)}px`;
  tip.style.top = `${fitsBelow ? y + TIP_GAP : y - TIP_GAP - height}px`;
}

// `point` gives the mark's place in the window, and is asked again when the page scrolls.
export function showTip(lines, point) {
  tipPoint = point;
  setChildren("tip", present(lines).map((line) => html("div", {}, line)));
  placeTip();
}

window.addEventListener("scroll", placeTip);
