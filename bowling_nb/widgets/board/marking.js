// Marking from the keyboard, and comments. Nothing here may move an answer under the pointer.

/** @typedef {import("../base/panel.js").PanelView} PanelView */

/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowUp: -1 };

/** @param {PanelView} view */
export function attachMarking(view) {
  const closeUp = view.find(".bn-close-up");

  /** @param {Element} from @param {number} step */
  function moveOn(from, step) {
    const answers = view.findAll(".bn-answer");
    answers[answers.indexOf(from) + step]?.focus();
  }

  view.listen(closeUp, "keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey, isComposing } = event;
    const answer = target.closest(".bn-answer");
    if (ctrlKey || metaKey || altKey || isComposing) return;
    if (target.matches("[data-comment]")) {
      if (key === "Enter") (answer ?? closeUp).focus({ preventScroll: true });
      return;
    }
    const mark = answer?.querySelector(`[data-action="mark"][value="${CSS.escape(key)}"]`);
    if (mark) {
      if (mark.ariaPressed !== "true") mark.click();
      moveOn(answer, 1);
    } else if (answer && key in STEPS) moveOn(answer, STEPS[key]);
    else if (answer && key === "c") answer.querySelector("[data-comment]")?.focus();
    else return;
    event.preventDefault();
  });

  // A mark shows at once, whatever the connection does.
  view.listen(closeUp, "click", ({ target }) => {
    if (!target.matches('[data-action="mark"]')) return;
    for (const mark of target.parentElement.children)
      mark.toggleAttribute("data-sent", mark === target);
  });
  view.on("acted", () => {
    if (view.outbox.waiting.length) return;
    for (const mark of view.findAll("[data-sent]")) mark.removeAttribute("data-sent");
  });

  /** @param {any} box */
  function sendComment(box) {
    if (!box?.matches("[data-comment]")) return;
    view.act("comment", { answers: JSON.parse(box.dataset.comment), words: box.value });
  }
  view.listen(closeUp, "change", ({ target }) => sendComment(target));
  view.listen(window, "pagehide", () => {
    const box = closeUp.querySelector("[data-comment]:focus");
    if (box?.value !== box?.defaultValue) sendComment(box);
  });

  // An answer above may grow as its pupil writes.
  const { fill } = view;
  view.fill = (slot, html) => {
    const held =
      closeUp.querySelector(".bn-answer:hover") ?? closeUp.querySelector(".bn-answer:focus-within");
    const top = held?.getBoundingClientRect().top;
    fill(slot, html);
    if (document.activeElement?.matches('[data-action="question"][aria-pressed="true"]'))
      closeUp.querySelector('.bn-answer[data-waits="true"]')?.focus();
    if (held?.isConnected) closeUp.scrollTop += held.getBoundingClientRect().top - top;
    for (const box of view.findAll("[data-comment]")) {
      const isUsers = box === document.activeElement || view.outbox.waiting.includes("comment");
      if (!isUsers) box.value = box.defaultValue;
    }
  };
}
