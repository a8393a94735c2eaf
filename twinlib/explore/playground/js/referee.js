// Offering the challenges, and judging the one in progress.

import { button, html } from "../../js/dom.js";
import { CHALLENGES } from "./challenges.js";
import { readLink } from "./link.js";

/** @import { Fitter } from "./fitter.js" */
/** @import { State, Store } from "./state.js" */
/** @import { Report } from "./worker/report.js" */

const NAMES = Object.keys(CHALLENGES);

/** @param {string} name */
const startOf = (name) => readLink(`v=1&${CHALLENGES[name].start}&challenge=${name}&end=1`);

/**
 * @param {Store} store
 * @param {() => void} started
 */
export function referee(store, started) {
  const banner = html("div", { class: "pg-challenge", hidden: "" });
  const verdict = html("div", { role: "status" });
  let current = "";
  /** What the reader was doing before the challenges. @type {Partial<State>} */
  let before = { hide: [] };

  /** @param {string} name */
  function start(name) {
    if (!current) before = store.state;
    current = "";
    store.change(startOf(name));
    started();
  }

  const buttons = NAMES.map((name, i) => button(`${i + 1}. ${CHALLENGES[name].title}`, () => start(name)));
  store.watch(({ challenge }) => {
    banner.hidden = !NAMES.includes(challenge);
    if (challenge === current) return;
    current = challenge;
    if (banner.hidden) return;
    const [{ title, task, hint }, number] = [CHALLENGES[challenge], NAMES.indexOf(challenge) + 1];
    const hinted = html("div", { hidden: "" }, hint);
    verdict.replaceChildren();
    banner.replaceChildren(
      html("div", {}, html("b", {}, `${number}. ${title}. `), task),
      html("div", { class: "pg-row" },
        button("Hint", () => (hinted.hidden = !hinted.hidden)),
        button("Start again", () => start(challenge)),
        button("Next", () => start(NAMES[number % NAMES.length])),
        button("Leave", () => store.change({ ...before, challenge: "" }))),
      hinted,
      verdict,
    );
  });

  /** Look at the latest reports, once all are in and no drag could be upset by new text. @param {Fitter[]} fitters */
  function judge(fitters) {
    if (banner.hidden || verdict.hasChildNodes() || store.midway) return;
    if (fitters.some(({ busy, report }) => busy || report?.heldOut === undefined)) return;
    const reports = fitters.map(({ report }) => /** @type {Required<Report>} */ (report));
    const [{ met, why }, first] = [CHALLENGES[current], startOf(current)];
    const methods = (/** @type {State} */ { panels }) => String(panels.map(({ method, kernel }) => [method, kernel]));
    if (methods(store.state) !== methods(first) || !met(reports, store.state.points, first.points)) return;
    verdict.append(html("b", {}, "Solved. "), why);
    buttons[NAMES.indexOf(current)].classList.add("pg-solved");
  }

  return { banner, pane: [html("div", { class: "pg-row" }, ...buttons)], judge };
}
