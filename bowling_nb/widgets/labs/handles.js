// Handles: whatever has `data-handle` can be dragged, to move the slider of that name.
// `data-dx` and `data-dy` say how far it goes when the slider's value grows by one.

import { element, within } from "../base/browser.js";
import { stageWidget } from "../base/stage.js";

/** @typedef {import("../base/panel.js").PanelView} View */
/** @typedef {{name: string, label: string, x: number, y: number, dx: number, dy: number, value: number}} Handle */

const EDGE = 12; // A ring stays this far inside the picture, in its units.

/** @param {View} view @param {string} name */
const slider = (view, name) => view.find(`[type="range"][name="${name}"]`);

/**
 * @param {View} view
 * @param {() => number} pixels To a unit of `data-dx` and `data-dy`.
 */
export function dragHandles(view, pixels = () => 1) {
  // A handle may be redrawn during a drag, so the widget itself holds the pointer.
  const { root } = view;
  view.listen(root, "pointerdown", (press) => {
    const knob = press.target.closest("[data-handle]");
    if (!knob || press.button) return;
    const { handle: name, dx = 0, dy = 0 } = knob.dataset;
    const first = Number(slider(view, name).value);
    root.setPointerCapture(press.pointerId);
    knob.dataset.used = "";
    root.onpointermove = ({ clientX, clientY, pointerId }) => {
      if (pointerId !== press.pointerId) return;
      const along = (clientX - press.clientX) * dx + (clientY - press.clientY) * dy;
      const input = slider(view, name);
      const before = input.value;
      input.value = first + along / pixels() / (dx * dx + dy * dy); // The slider clamps and rounds.
      if (input.value !== before) input.dispatchEvent(new Event("input", { bubbles: true }));
    };
  });
  view.listen(root, "lostpointercapture", ({ target }) => {
    if (target === root) root.onpointermove = null;
  });
}

/** @param {import("../base/stage.js").StageView} view An instrument, whose page lists the rings to lay on its picture. */
function placeRings(view) {
  const [width, height] = view.size;
  const overlay = view.find(".bn-overlay");
  /** @type {(units: number, most: number) => string} */
  const share = (units, most) => String(within(units, EDGE, most - EDGE) / width);
  const newRing = () => element("div", { className: "bn-ring", ariaHidden: "true" });

  /** The slider says where a ring is, without waiting for the kernel's next picture. */
  function place() {
    /** @type {Handle[]} */
    const handles = view.page.data.handles ?? [];
    for (const ring of view.findAll(".bn-ring")) {
      ring.hidden = !handles.some(({ name }) => name === ring.dataset.handle);
    }
    for (const { name, label, x, y, dx, dy, value } of handles) {
      const ring = view.find(`[data-handle="${name}"]`) ?? overlay.appendChild(newRing());
      const ahead = slider(view, name).value - value;
      Object.assign(ring.dataset, { handle: name, label, dx, dy });
      ring.style.setProperty("--x", share(x + ahead * dx, width));
      ring.style.setProperty("--y", share(y + ahead * dy, height));
      ring.style.cursor = dx ? "ew-resize" : "ns-resize";
    }
  }

  for (const type of ["page", "input", "change"]) view.on(type, place);
  view.listen(view.link, "change", place);
  dragHandles(view, () => view.surface.clientWidth / width);
}

export default stageWidget(placeRings);
