// What every game's view has: saved games and scores, sound, and a scene that keeps in sight.

import { stageWidget } from "../base/stage.js";
import { attachKeeper } from "./keeper.js";
import { attachSound } from "./sound.js";

/** @typedef {import("../base/panel.js").PanelView} PanelView */

const MOSTLY = 0.5; // The edge of the next game must not take the keys.

/** What these buttons do is seen in the scene, which on a phone may be far above them. */
const SEEN_IN_THE_SCENE = new Set([
  "new",
  "open",
  "players",
  "replay",
  "daily",
  "deal",
  "leave",
  "back",
]);

/** @param {(view: PanelView, projector: import("../base/projector.js").Projector) => void} [extend] */
export function gameWidget(extend) {
  return stageWidget((view, projector) => {
    attachKeeper(view);
    attachSound(view, projector);
    const surface = view.find(".bowling-stage");
    view.listen(view.root, "acted", ({ detail: action }) => {
      if (!SEEN_IN_THE_SCENE.has(action)) return;
      view.find(".bn-scene").scrollIntoView({ block: "nearest" });
      if (action !== "replay") surface.focus({ preventScroll: true });
    });
    // On a page of its own, a game takes keys without a click. In a notebook a cell has the focus.
    const watcher = new IntersectionObserver(
      (entries) => {
        const inSight = entries[entries.length - 1].intersectionRatio >= MOSTLY;
        const isFree = document.activeElement === document.body;
        if (isFree && inSight) surface.focus({ preventScroll: true });
      },
      { threshold: MOSTLY },
    );
    watcher.observe(surface);
    view.onClose(() => watcher.disconnect());
    extend?.(view, projector);
  });
}

export default gameWidget();
