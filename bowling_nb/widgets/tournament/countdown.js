// The seconds before a round starts, counted in the browser, and so in step on every screen.

import { prefersStillness, setText } from "../base/browser.js";

/**
 * Fills `.bn-countdown` from a page's `startsIn`, in milliseconds.
 * @param {import("../base/panel.js").PanelView} view
 * @param {() => void} [atZero]
 */
export function attachCountdown(view, atZero) {
  let timer = 0;
  /** @param {number} end */
  function tick(end) {
    const [left, digit] = [end - performance.now(), view.find(".bn-countdown")];
    const words = left > 0 ? String(Math.ceil(left / 1000)) : "Go!";
    if (digit.textContent !== words && !prefersStillness()) {
      digit.animate({ scale: [1.6, 1], opacity: [0, 1] }, { duration: 300, easing: "ease-out" });
    }
    setText(digit, words);
    if (left > 0) timer = window.setTimeout(tick, (left % 1000) + 1, end);
    else atZero?.();
  }
  view.on("page", () => {
    clearTimeout(timer);
    const { phase, startsIn } = view.page.data;
    if (phase === "countdown") tick(performance.now() + startsIn);
  });
  view.onClose(() => clearTimeout(timer));
}
