// Marks each step in the header as done or open, and leads from a covered lab to its prediction.

const OPEN = '[data-verdict="open"], [data-verdict="wrong"], [data-verdict="nudge"]';
const ANSWERED = '[data-verdict="right"], [data-verdict="made"]';
const UNGUESSED = '[data-kind="prediction"][data-verdict="open"]';
const SAID = { done: " (done)", open: " (a question is still open)", ahead: "" };

/** @param {HTMLElement[]} steps @param {Element[][]} figures Each step's own, wherever they now are. */
export function followProgress(steps, figures) {
  const links = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".bn-steps a"));
  let furthest = history.state?.furthest ?? 0; // The history outlasts a reload.

  function mark() {
    for (const [n, step] of steps.entries()) {
      if (!step.hidden || step.querySelector(ANSWERED)) furthest = Math.max(furthest, n);
    }
    if (history.state?.furthest !== furthest) {
      history.replaceState({ ...history.state, furthest }, "");
    }
    let unguessed = -1;
    for (const [n, step] of steps.entries()) {
      const state = stateOf(step, figures[n], n < furthest);
      links[n].dataset.state = state;
      links[n].title = step.querySelector("h2")?.textContent + SAID[state];
      if (step.querySelector(UNGUESSED)) unguessed = n;
      for (const veil of step.querySelectorAll(".bn-veil")) lead(veil, unguessed, n);
    }
  }

  // A playing film changes its widget in every frame, and has no bearing on this.
  const watcher = new MutationObserver((changes) => {
    const nodes = changes.flatMap((change) => [...change.addedNodes, ...change.removedNodes]);
    const hasVerdict = changes.some((change) => change.attributeName);
    if (hasVerdict || nodes.some((node) => node instanceof Element)) mark();
  });
  const watched = { childList: true, subtree: true, attributeFilter: ["data-verdict"] };
  for (const step of steps) watcher.observe(step, watched);
  addEventListener("bowling:step", mark);
  addEventListener("bowling:left", () => {
    furthest = 0;
  });
}

/** @param {Element} step @param {Element[]} figures @param {boolean} passed */
function stateOf(step, figures, passed) {
  const isCovered = figures.some((figure) => figure.querySelector(".bn-veil"));
  if (isCovered || step.querySelector(OPEN)) return passed ? "open" : "ahead";
  const isRead = passed && !step.querySelector(".bn-step-words .bn-output:not(:has(.bowling))");
  return isRead || step.querySelector(ANSWERED) ? "done" : "ahead";
}

/** @param {Element} veil @param {number} prediction Its step, from 0. @param {number} here */
function lead(veil, prediction, here) {
  const href = prediction < 0 || prediction === here ? undefined : `#${prediction + 1}`;
  const old = veil.querySelector("a");
  if (old?.getAttribute("href") === href) return;
  old?.remove();
  const textContent = `Go to the prediction, in step ${prediction + 1}`;
  if (href) veil.append(Object.assign(document.createElement("a"), { href, textContent }));
}
