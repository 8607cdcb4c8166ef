// The headline: where the time of all cores went.
import { byId, html, present, setChildren, setNote } from "./dom.js";
import { crash } from "./ending.js";
import { duration, percent } from "./format.js";
import { elapsed, legend, severalRanks, summary } from "./model.js";

const ACCOUNT_TONES = { useful: "work" }; // the others have their keys' tones
const NOTABLE_IDLE = 0.005; // of the waiting; less hardly shows in three digits

const measuredIn = (group) =>
  legend.metrics.filter((metric) => metric.group === group && summary.whole[metric.key]);
const meanOfWhole = ({ key, heading }) => `${heading} ${duration(summary.whole[key].mean)}`;

function drawAccounts(ledger) {
  const applies = ({ key }) => key in ledger && (severalRanks || ledger[key] > 0);
  const accounts = legend.accounts.filter(applies);
  const tone = (key) => ACCOUNT_TONES[key] ?? key;
  const part = ({ key }) => html("span", { class: tone(key), style: `width: ${100 * ledger[key]}%` });
  const account = ({ key, words, time }) =>
    html(
      "li",
      { class: tone(key) },
      html("span", { class: "figure" }, percent(ledger[key])),
      html("span", {}, ` ${words}`),
      html("small", {}, ` ${duration(time)}`),
    );
  setChildren(
    "ledger",
    html("div", { class: "turns" }, accounts.map(part)),
    html("ul", {}, accounts.map(account)),
  );
}

function unmeasured() {
  const { whole, run } = summary;
  return present([
    !whole.mpi_ns && run.ranks > 1 && "waiting and transfer (ticktree-pmpi)",
    !whole.openmp_ns && legend.threads > 1 && "idle threads (ticktree-openmp)",
    whole.ledger && !whole.io_outside_mpi_ns && "file I/O outside MPI (ticktree-io)",
  ]);
}

// No region has this time, so the whole run's own row shows less waiting.
function idleSentence() {
  const pauses = summary.whole.paused_ns ? ", or comes from unequal pauses" : "";
  const [idle, waiting] = [legend.idle_at_end, legend.accounts.find(({ key }) => key === "wait").time];
  const sentence = `${duration(idle)} of the waiting is for the last rank to end${pauses}.`;
  return idle > NOTABLE_IDLE * waiting && sentence;
}

export function startLedger() {
  const { ledger } = summary.whole;
  const [losses, apart, lacking] = [measuredIn("openmp"), measuredIn("apart"), unmeasured()];
  byId("ledger-section").hidden = !ledger && lacking.length + apart.length === 0;
  if (ledger) {
    drawAccounts(ledger);
  }
  setNote(
    "losses",
    losses.length > 0 && `Lost in OpenMP, by the mean thread: ${losses.map(meanOfWhole).join(", ")}.`,
  );
  const afterCrash = ledger && crash?.time < elapsed && duration(elapsed - crash.time);
  setNote(
    "ledger-note",
    afterCrash && `These include ${afterCrash} after the crash, most likely as waiting.`,
    ledger && severalRanks && "Times are the mean rank's; MPI's split is an estimate.",
    ledger?.wait > 0 && idleSentence(),
    apart.length > 0 && `Set apart: ${apart.map(meanOfWhole).join(", ")}.`,
    lacking.length > 0 && `Not measured, so passing for work: ${lacking.join(", ")}.`,
  );
}
