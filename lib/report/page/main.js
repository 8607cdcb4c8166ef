// Starts the page.
import { startComponents } from "./components.js";
import { startDetails } from "./details.js";
import { byId, hideTip } from "./dom.js";
import { startFiles } from "./files.js";
import { drawHeatMap, startHeatMap } from "./heat_map.js";
import { drawHostChart } from "./host_chart.js";
import { startHotSpots } from "./hot_spots.js";
import { startIcicle } from "./icicle.js";
import { startOverview } from "./overview.js";
import { drawRankBars } from "./rank_bars.js";
import { drawStepChart } from "./step_chart.js";
import { startTable } from "./table.js";
import { drawTraffic } from "./traffic.js";

function startTheme() {
  const { classList } = document.documentElement;
  const systemIsDark = window.matchMedia("(prefers-color-scheme: dark)");
  const setDark = (dark) => {
    classList.toggle("dark", dark);
    byId("theme").textContent = dark ? "Light" : "Dark";
  };
  setDark(systemIsDark.matches);
  systemIsDark.addEventListener("change", ({ matches }) => setDark(matches));
  byId("theme").addEventListener("click", () => setDark(!classList.contains("dark")));
}

// Charts are drawn in pixels, so that their text keeps its size.
function fitChartsToPage() {
  let drawnWidth = 0;
  const drawCharts = () => {
    if (document.body.clientWidth !== drawnWidth) {
      drawnWidth = document.body.clientWidth;
      [drawHeatMap, drawRankBars, drawTraffic, drawHostChart, drawStepChart].forEach((draw) => draw());
    }
  };
  drawCharts();
  drawCharts(); // again if the charts brought a scroll bar
  window.addEventListener("resize", drawCharts);
}

startTheme();
startOverview();
startComponents();
startIcicle();
startDetails();
startTable();
startHotSpots();
startFiles();
startHeatMap();
fitChartsToPage();
window.addEventListener("scroll", () => {
  // Tabbing to a chart scrolls too, and that must not take the tip that the next key shows.
  if (!document.activeElement.matches("svg:focus-visible")) {
    hideTip();
  }
});
