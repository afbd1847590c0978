// The strike map's keys: on the picture, the arrows move the two sliders and Enter rolls.

import { stageWidget } from "../base/stage.js";

/** @type {Record<string, [string, number]>} The slider that each key moves, and which way. */
const NUDGES = {
  ArrowLeft: ["aim", -1],
  ArrowRight: ["aim", 1],
  ArrowDown: ["power", -1],
  ArrowUp: ["power", 1],
};
const STRIDE = 10; // Steps at a time, with Shift.

export default stageWidget((view) => {
  view.listen(view.find(".bowling-stage"), "keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in NUDGES) {
      const [name, way] = NUDGES[event.key];
      const slider = view.find(`[type="range"][name="${name}"]`);
      slider.stepUp(way * (event.shiftKey ? STRIDE : 1));
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) view.find('[data-transport="play"]').click();
    } else {
      return;
    }
    event.preventDefault();
  });
});
