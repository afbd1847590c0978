// The buttons over the solitaire cards. A pick shows at once; the kernel alone judges it.

import { prefersStillness } from "../base/browser.js";
import { arrows, onKeys } from "../base/keys.js";
import { gameWidget } from "./game_stage.js";

/** @typedef {{label: string, picked: boolean, hinted: boolean}} Card */
/** @typedef {HTMLButtonElement & {dataset: {card: string}}} Button */

const SHORTCUTS = { p: "play", t: "throw", h: "hint", u: "undo", escape: "unpick" };

/** @param {string} name */
const isPile = (name) => name.startsWith("pile");

export default gameWidget((view) => {
  const { projector, surface } = view;
  /** @type {Button[]} */
  const buttons = view.findAll("[data-card]");
  /** @type {{name: string, on: boolean}[]} Picks made here, and not yet answered. */
  const pending = [];

  function follow() {
    if (!view.shown) return;
    const { over, shout } = view.page.data;
    const resting = over ? "over" : "picking";
    surface.dataset.phase = projector.playing ? "rolling" : resting;
    surface.dataset.shouting = projector.playing && projector.frame < shout;
    if (prefersStillness()) skipFilm();
  }

  function skipFilm() {
    const { playing, frame, film } = projector;
    if (playing && frame < film.stop) projector.seek(film.stop);
  }

  /** @param {Button} button */
  async function pick(button) {
    const name = button.dataset.card;
    const [kind, number] = name.split("-");
    const made = { name, on: isPile(name) || button.ariaPressed !== "true" };
    skipFilm();
    pending.push(made);
    showCards();
    await view.act(`pick_${kind}`, { number: Number(number), on: made.on });
    pending.splice(pending.indexOf(made), 1);
    showCards();
  }

  function showCards() {
    /** @type {Record<string, Card>} */
    const cards = view.page.data.cards;
    const focused = document.activeElement;
    for (const button of buttons) {
      const name = button.dataset.card;
      const card = cards[name];
      button.hidden = !card;
      if (!card) continue;
      // What the kernel will say, once it has caught up.
      const last = pending.findLast((it) => it.name === name || (isPile(it.name) && isPile(name)));
      button.ariaPressed = String(last ? last.name === name && last.on : card.picked);
      button.ariaLabel = card.hinted ? `${card.label}, hinted` : card.label;
      button.dataset.hinted = String(card.hinted);
    }
    if (buttons.some((button) => button === focused && button.hidden)) view.focus();
  }

  /**
   * Move the focus to the next card along a row, or the nearest in the next row up or down.
   * @param {number} right
   * @param {number} up
   * @param {{target: Button}} event
   */
  function step(right, up, { target: from }) {
    const shown = buttons.filter((button) => !button.hidden);
    if (!shown.includes(from)) {
      (shown.find((button) => isPile(button.dataset.card)) ?? shown[0])?.focus();
    } else if (right) {
      shown.at((shown.indexOf(from) + right) % shown.length)?.focus();
    } else {
      const ahead = (/** @type {HTMLElement} */ to) => (from.offsetTop - to.offsetTop) * up;
      const aside = (/** @type {HTMLElement} */ to) => Math.abs(to.offsetLeft - from.offsetLeft);
      const beyond = shown.filter((to) => ahead(to) > 0);
      beyond.sort((a, b) => ahead(a) - ahead(b) || aside(a) - aside(b))[0]?.focus();
    }
  }

  for (const button of buttons) view.listen(button, "click", () => pick(button));
  view.on("page", showCards);
  view.listen(projector, "change", follow);
  const keys = arrows(step);
  keys[" "] = (event) => event.target === surface && step(0, 0, event);
  for (const [key, action] of Object.entries(SHORTCUTS)) {
    keys[key] = ({ repeat }) => repeat || view.act(action);
  }
  onKeys(view, view.find(".bn-alley"), keys);
});
