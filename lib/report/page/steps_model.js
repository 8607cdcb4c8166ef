// What is known of single steps: which were slow, which hold periodic work, and which have a timeline.
import { byId } from "./dom.js";
import { nodes, root, summary } from "./model.js";

const SLOW_STEP_FACTOR = 1.5;

// The slowest first.
export const slowSteps =
  summary.steps?.slowest.filter((slow) => slow.duration >= SLOW_STEP_FACTOR * summary.steps.median) ?? [];

export const slowStepOf = (step) => summary.steps?.slowest.find((slow) => slow.step === step);

export const tracedSteps = byId("timeline") ? JSON.parse(byId("timeline").textContent).steps : [];

export const periodicWork = summary.steps?.periodic ?? [];

const fallsOn = ({ first_step: first, period }, step) => step % period === first % period;

export const periodicWorkIn = (step) => periodicWork.find((work) => fallsOn(work, step));

// A step that holds the work; one with a timeline, if there is any.
export function exampleOf(work) {
  const traced = tracedSteps.find(({ step, why }) => why === "periodic" && fallsOn(work, step));
  return traced?.step ?? work.first_step;
}

// The region that made a step long; undefined for an ordinary step.
export function causeOf(step) {
  const cause = slowStepOf(step) ?? periodicWorkIn(step);
  return cause && (nodes[cause.region] ?? root);
}
