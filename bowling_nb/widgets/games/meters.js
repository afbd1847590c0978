// The sweeping marker with its guide line, and the power bar.

/**
 * @typedef {object} Constants As play.py passes them.
 * @property {number} centreX
 * @property {number} startPerAim
 * @property {number} guidePerAim
 * @property {number} aimPerTick
 * @property {number} powerPerTick
 * @property {number} redZone
 * @property {number} ticksPerSecond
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

  /** @returns {Constants} */
  get constants() {
    return this.#view.page.data.meters;
  }

  /**
   * @param {"aim" | "power"} meter
   * @param {number} value Kept within the limits, and rounded as the game will round it.
   */
  set(meter, value) {
    const [low, high] = LIMITS[meter];
    this[meter] = Math.round(Math.max(low, Math.min(value, high)) * 1000) / 1000 + 0;
    if (meter === "aim") this.#drawAim();
    else this.#drawPower();
  }

  #drawAim() {
    const { centreX, startPerAim, guidePerAim } = this.constants;
    const start = centreX + startPerAim * this.aim;
    const end = centreX + guidePerAim * this.aim;
    this.#view.find(".bn-marker").setAttribute("transform", `translate(${start} 0)`);
    this.#view.find(".bn-guide").setAttribute("x1", start);
    this.#view.find(".bn-guide").setAttribute("x2", end);
    this.#view.find(".bn-sight").setAttribute("cx", end);
  }

  #drawPower() {
    const bar = this.#view.find(".bn-bar");
    bar.style.setProperty("--power", this.power);
    bar.dataset.red = this.power >= this.constants.redZone;
    bar.querySelector("b").textContent = this.power.toFixed(2);
  }
}
