// The sweeping marker with its guide line, and the power bar.

import { within } from "../base/browser.js";

/** @typedef {[x: number, y: number, perAim: number]} End */
/**
 * @typedef {object} Spec As `Meters` in two_taps.py gives it.
 * @property {End} near
 * @property {End} far
 * @property {number} aim_per_second
 * @property {number} power_per_second
 * @property {boolean} timed
 * @property {boolean} carry_on
 * @property {string} ready_prompt
 * @property {string} aim_prompt
 * @property {string} aim_is
 * @property {string} power_is
 * @property {[foot: number, top: number, decimals: number]} reading
 * @property {number} red_zone
 */

export const LIMITS = { aim: [-1, 1], power: [0, 1] };

/**
 * Where a meter is after going `distance` from its low end, turning exactly at each limit.
 * @param {"aim" | "power"} meter
 * @param {number} distance
 * @returns {number}
 */
export function sweep(meter, distance) {
  const [low, high] = LIMITS[meter];
  return high - Math.abs((distance % (2 * (high - low))) - (high - low));
}

/** Holds the two values, and never a value that is not on the screen. */
export class Meters {
  aim = 0;
  power = 0;
  #view;

  /** @param {import("../base/panel.js").PanelView} view */
  constructor(view) {
    this.#view = view;
  }

  /** @returns {Spec} */
  get spec() {
    return this.#view.page.data.meters;
  }

  /**
   * @param {"aim" | "power"} meter
   * @param {number} value Kept within the limits, and rounded as the game will round it.
   */
  set(meter, value) {
    const [low, high] = LIMITS[meter];
    this[meter] = Math.round(within(value, low, high) * 1000) / 1000 + 0;
    this.draw();
  }

  /**
   * @param {"aim" | "power"} meter
   * @returns {string} Its value, as the player reads it.
   */
  reading(meter) {
    const [foot, top, decimals] = meter === "aim" ? [0, 1, 2] : this.spec.reading;
    return (foot + (top - foot) * this[meter]).toFixed(decimals);
  }

  draw() {
    const { near, far, red_zone } = this.spec;
    const [[x1, y1], [x2, y2]] = [near, far].map(([x, y, perAim]) => [x + perAim * this.aim, y]);
    this.#place(".bn-marker", { transform: `translate(${x1} ${y1})` });
    this.#place(".bn-guide", { x1, y1, x2, y2 });
    this.#place(".bn-sight", { cx: x2, cy: y2 });
    this.#view.find(".bn-wedge")?.setAttribute("transform", `translate(${far[0]} ${far[1]})`);
    const bar = this.#view.find(".bn-bar");
    bar.style.setProperty("--power", this.power);
    bar.style.setProperty("--red-zone", red_zone);
    bar.dataset.red = this.power >= red_zone;
    bar.querySelector("b").textContent = this.reading("power");
  }

  /**
   * @param {string} selector
   * @param {Record<string, string | number>} attributes
   */
  #place(selector, attributes) {
    const part = this.#view.find(selector);
    for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, value);
  }
}
