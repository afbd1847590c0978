// The strike map's picture: a click rolls that throw, the arrows move the sliders and Enter rolls.

import { arrows, onKeys, presses } from "../base/keys.js";
import { stageWidget } from "../base/stage.js";

const STRIDE = 10; // Steps at a time, with Shift.

export default stageWidget((view) => {
  view.listen(view.surface, "click", ({ clientX, clientY }) => {
    const { left, top, width } = view.surface.getBoundingClientRect();
    const scale = view.size[0] / width;
    view.act("point", { x: (clientX - left) * scale, y: (clientY - top) * scale });
  });
  onKeys(view, view.surface, {
    ...presses(() => view.find('[data-transport="play"]').click()),
    ...arrows((right, up, { shiftKey }) => {
      const slider = view.find(`[type="range"][name="${right ? "aim" : "power"}"]`);
      slider.stepUp((right + up) * (shiftKey ? STRIDE : 1));
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }),
  });
});
