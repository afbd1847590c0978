// A tournament on the projector: rows that slide to their new places, and the replays' own widget.

import { prefersStillness } from "../base/browser.js";
import { attachCountdown } from "../tournament/countdown.js";

/** @typedef {import("../base/panel.js").PanelView} PanelView */

const ROWS = ".bn-arena [data-balls]";
const SLIDE = { duration: 450, easing: "ease-out", composite: "add" }; // To any slide under way.
const FLASHES = { X: "#ffc933", "/": "#5aa2ff" };

/** @param {PanelView} view */
function attachMotion(view) {
  /** @type {Map<string, {rank: number, balls: string}>} The rows of the page before. */
  let before = new Map();
  view.on("page", () => {
    const earlier = prefersStillness() ? new Map() : before;
    before = new Map();
    const leaders = view.findAll(".bn-leaders > li");
    for (const row of view.findAll(ROWS)) {
      const { key, balls, last } = row.dataset;
      // Only the leaders slide: with thirty rows on the move, none could be read.
      const rank = leaders.indexOf(row);
      before.set(key, { rank, balls });
      const was = earlier.get(key);
      if (!was) continue;
      if (rank >= 0 && rank !== was.rank) {
        const from = was.rank < 0 ? "-1.5em 0" : `0 ${(was.rank - rank) * 110}%`;
        row.animate({ translate: [from, "0 0"] }, SLIDE);
        const climbs = was.rank < 0 || rank < was.rank;
        if (climbs) row.animate({ zIndex: [1, 1] }, SLIDE.duration);
      }
      if (balls === was.balls) continue;
      const glow = FLASHES[/** @type {"X" | "/"} */ (last)] ?? "#ffffff70";
      row.animate([{ boxShadow: `inset 0 0 0 0.12em ${glow}`, offset: 0 }], 1500);
    }
  });
}

/** @param {PanelView} view */
function attachReplays(view) {
  let shown = "";
  /** @type {Promise<any> | undefined} */
  let child;
  view.on("page", () => {
    const { replays = shown } = view.page.data;
    if (replays === shown) return;
    shown = replays;
    child?.then((old) => old?.remove());
    const widgets = view.model.widget_manager;
    child = widgets.get_model(replays).then(
      async (/** @type {unknown} */ model) => {
        const made = await widgets.create_view(model);
        view.find(".bn-replay > [inert]").replaceChildren(made.el);
        return made;
      },
      () => {
        shown = "";
      },
    ); // It is missing while a connection is restored: the next page tries again.
  });
}

/** @param {PanelView} view */
export function attachArena(view) {
  attachMotion(view);
  attachReplays(view);
  attachCountdown(view);
  const arena = view.find(".bn-arena");
  view.on("page", () => {
    // The button that was pressed has gone. On the list of classes, a stray key would change class.
    if (arena.dataset.phase !== String(view.page.data.phase)) arena.focus({ preventScroll: true });
    arena.dataset.phase = view.page.data.phase;
  });
}
