// What every game's view has: saved games and scores, sound, and drawers that open over the lane.

import { onKeys } from "../base/keys.js";
import { stageWidget } from "../base/stage.js";
import { attachKeeper } from "./keeper.js";
import { attachSound } from "./sound.js";

/** @typedef {import("../base/stage.js").StageView} StageView */

const MOSTLY = 0.5; // The edge of the next game must not take the keys.

/** What these buttons do is seen on the lane, so the drawer gets out of the way. */
const SEEN_ON_THE_LANE = new Set([
  "new",
  "open",
  "players",
  "replay",
  "daily",
  "deal",
  "leave",
  "challenge",
  "back",
]);

/** @param {StageView} view */
function attachDrawers(view) {
  /** @param {Element} [kept] */
  const close = (kept) => {
    for (const drawer of view.findAll(".bn-drawer")) drawer.open &&= drawer === kept;
  };
  view.on("click", ({ target }) => close(target.closest(".bn-drawer")));
  view.listen(view.surface, "focus", () => close());
  onKeys(view, view.find(".bn-tools"), { escape: () => view.focus() });
  view.on("acted", ({ detail: action }) => {
    // A question about the players waits in the menu for its answer.
    if (!SEEN_ON_THE_LANE.has(action) || view.model.get("_page").slots.asking) return;
    close();
    view.focus();
  });
}

/** @param {(view: StageView) => void} [extend] */
export function gameWidget(extend) {
  return stageWidget((view) => {
    attachKeeper(view);
    attachSound(view);
    attachDrawers(view);
    // On a page of its own, a game takes keys without a click. In a notebook a cell has the focus.
    view.onSight(MOSTLY, (inSight) => {
      if (inSight && document.activeElement === document.body) view.focus();
    });
    extend?.(view);
  });
}

export default gameWidget();
