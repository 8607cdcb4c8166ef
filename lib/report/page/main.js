// Starts the page of a run.
import { startChoice } from "./choice.js";
import { startComponents } from "./components.js";
import { startDetails } from "./details.js";
import { startFiles } from "./files.js";
import { displayName } from "./format.js";
import { startPage } from "./frame.js";
import { startHeatMap } from "./heat_map.js";
import { startHostChart } from "./host_chart.js";
import { startHotSpots } from "./hot_spots.js";
import { startIcicle } from "./icicle.js";
import { startLedger } from "./ledger.js";
import { summary } from "./model.js";
import { startOverview } from "./overview.js";
import { startRankBars } from "./rank_bars.js";
import { startSizes } from "./sizes.js";
import { startStep } from "./step.js";
import { startStepChart } from "./step_chart.js";
import { startTable } from "./table.js";
import { startTraffic } from "./traffic.js";
import { scrollToChoice } from "./view.js";

const PARTS = [
  startOverview,
  startLedger,
  startComponents,
  startChoice,
  startIcicle,
  startTable,
  startHotSpots,
  startDetails,
  startHeatMap,
  startRankBars,
  startHostChart,
  startStepChart,
  startStep,
  startSizes,
  startTraffic,
  startFiles,
];

startPage(PARTS, `Made by ticktree from run ${displayName(summary.run.id)}`);
scrollToChoice();
