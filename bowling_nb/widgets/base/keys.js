// A widget's keys, as a table of what each one does.

/** @typedef {Record<string, (event: any) => unknown>} Keys By lower-case name. One that returns false leaves its key to the page. */

/**
 * @param {import("./panel.js").PanelView} view
 * @param {Element} part Its keys work while the focus is on it, or inside it.
 * @param {Keys} keys
 */
export function onKeys(view, part, keys) {
  view.listen(part, "keydown", (event) => {
    const act = keys[event.key.toLowerCase()];
    if (!act || event.ctrlKey || event.altKey || event.metaKey || act(event) === false) return;
    event.preventDefault();
    event.stopPropagation();
  });
}

/** @type {(move: (right: number, up: number, event: any) => unknown) => Keys} */
export const arrows = (move) => ({
  arrowleft: (event) => move(-1, 0, event),
  arrowright: (event) => move(1, 0, event),
  arrowdown: (event) => move(0, -1, event),
  arrowup: (event) => move(0, 1, event),
});

/**
 * Space and Enter, once for each press. A button inside the part keeps its own.
 * @param {() => void} act
 * @returns {Keys}
 */
export function presses(act) {
  /** @param {KeyboardEvent} event */
  const press = ({ target, currentTarget, repeat }) =>
    target === currentTarget && (repeat || act());
  return { " ": press, enter: press };
}
