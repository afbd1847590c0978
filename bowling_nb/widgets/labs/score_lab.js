// The score lab's balls are handles. One shows its new pins without waiting for the kernel.

import { panelWidget } from "../base/panel.js";
import { dragHandles } from "./handles.js";

export default panelWidget((view) => {
  dragHandles(view);
  /** @type {HTMLInputElement | undefined} */
  let moved;
  function showPins() {
    const ball = view.link.waitingFor && view.find(`[data-handle="${moved?.name}"]`);
    if (ball) ball.textContent = Math.min(Number(moved?.value), ball.dataset.most);
  }
  view.on("page", showPins);
  view.on("input", ({ target }) => {
    moved = target;
    showPins();
  });
});
