// What every page has: a heading, light or dark, and parts that follow its width, on paper too.
import { byId, present } from "./dom.js";
import { addFields, changeView, follow, listField, redraw, view, wordField } from "./state.js";

const rootClasses = document.documentElement.classList;

// `all` names the lists that are shown in full.
addFields({ theme: wordField("", "light", "dark"), all: listField });

export const isOnPaper = () => rootClasses.contains("paper");

export function drawHeading(title, facts) {
  document.title = `${title} · ticktree`;
  byId("title").textContent = title;
  byId("facts").textContent = present(facts).join(" · ");
}

function startTheme() {
  const systemIsDark = window.matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (view.theme ? view.theme === "dark" : systemIsDark.matches);
  const drawTheme = () => {
    rootClasses.toggle("dark", isDark());
    byId("theme").textContent = isDark() ? "Light" : "Dark";
  };
  follow(["theme"], drawTheme);
  systemIsDark.addEventListener("change", drawTheme);
  byId("theme").addEventListener("click", () => changeView({ theme: isDark() ? "light" : "dark" }));
}

// Charts are drawn again for each width, so that their text keeps its size.
function followWidth(firstWidth) {
  let drawnWidth = firstWidth;
  const fit = () => {
    if (document.body.clientWidth !== drawnWidth) {
      drawnWidth = document.body.clientWidth;
      redraw(["width"]);
    }
  };
  const setPaper = (onPaper) => {
    rootClasses.toggle("paper", onPaper);
    drawnWidth = 0;
    fit();
  };
  fit(); // if the parts brought a scroll bar
  window.addEventListener("resize", fit);
  window.addEventListener("beforeprint", () => setPaper(true));
  window.addEventListener("afterprint", () => setPaper(false));
}

export function startPage(parts, footer) {
  const firstWidth = document.body.clientWidth;
  startTheme();
  parts.forEach((start) => start());
  followWidth(firstWidth);
  byId("footer").textContent = footer;
}
