// Starts the page of several runs.
import { startComparison } from "./compare.js";
import { startPage } from "./frame.js";
import { result } from "./runs_model.js";
import { startScaling } from "./scaling.js";

startPage([result.format === "ticktree-compare" ? startComparison : startScaling], "Made by ticktree");
