// The ball under a finger or a mouse: dragged to a board, and swiped away. Python reads the swipe.

import { within } from "../base/browser.js";

/** @typedef {[right: number, up: number, seconds: number]} Point */
/**
 * @typedef {object} Spec As `Swiping` in lane_guides.py gives it, in the picture's units.
 * @property {number} board
 * @property {[low: number, high: number, step: number]} boards
 * @property {[near: number, far: number]} per_board
 * @property {number} ahead
 * @property {number} per_degree
 * @property {number} per_hook
 * @property {[straight: number, full: number]} bows
 * @property {number} shortest
 * @property {number} taken_back
 * @property {string} trace
 */

const DRAG_FROM = 10; // Units sideways. A finger slides a little in any swipe.
const LAUNCHED_FROM = 30; // Units up, after which the ball no longer follows sideways.
const MOST_POINTS = 200;
const HOW = "Swipe up the lane, and let go";

export class Swiper {
  /** @type {Point[]} The swipe so far. While the ball is dragged, it keeps starting afresh. */
  #points = [];
  /** How far the ball has been dragged, once it has been. */
  #dragged = 0;
  /** @type {number | undefined} */
  #pointer;
  #view;
  #bowler;

  /**
   * @param {import("../base/stage.js").StageView} view
   * @param {import("./two_taps.js").Bowler} bowler
   */
  constructor(view, bowler) {
    this.#view = view;
    this.#bowler = bowler;
    const { surface } = view;
    view.listen(surface, "pointerdown", (event) => this.#press(event));
    view.listen(surface, "pointermove", (event) => this.#move(event));
    view.listen(surface, "pointerup", (event) => this.#lift(event));
    view.listen(surface, "pointercancel", () => this.#drop());
    view.listen(surface, "keydown", () => this.#drop());
    view.on("page", () => this.#draw());
  }

  /** @returns {Spec} None, in a game of taps. */
  get #spec() {
    return this.#view.page.data.swiping;
  }

  get #board() {
    const { board, boards, per_board } = this.#spec;
    const [low, high, step] = boards;
    return within(Math.round((board + this.#dragged / per_board[0]) / step) * step, low, high);
  }

  get #height() {
    return Math.max(...this.#points.map(([, up]) => up)) - this.#points[0][1];
  }

  /** Would the swipe bowl, if it ended here? */
  get #bowls() {
    if (!this.#points.length) return false;
    const risen = this.#points[this.#points.length - 1][1] - this.#points[0][1];
    const { shortest, taken_back } = this.#spec;
    return this.#height >= shortest && risen >= (1 - taken_back) * this.#height;
  }

  /**
   * @param {PointerEvent} event
   * @returns {Point} From the middle of the picture's foot.
   */
  #point({ clientX, clientY, timeStamp }) {
    const { left, bottom, width, height } = this.#view.surface.getBoundingClientRect();
    const scale = this.#view.size[1] / height;
    return [(clientX - left - width / 2) * scale, (bottom - clientY) * scale, timeStamp / 1000];
  }

  /** @param {PointerEvent & {target: Element}} event */
  #press(event) {
    if (!event.isPrimary) return this.#drop(); // Two fingers zoom.
    // Above the pad, a finger scrolls the page.
    const onLane = event.target.matches(
      event.pointerType === "touch" ? ".bn-pad" : ":not(a, button)",
    );
    if (!this.#spec || this.#bowler.phase !== "ready" || event.button !== 0 || !onLane) return;
    this.#view.surface.setPointerCapture(event.pointerId);
    [this.#pointer, this.#points, this.#dragged] = [event.pointerId, [this.#point(event)], 0];
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerId !== this.#pointer) return;
    if (!this.#spec || this.#bowler.phase !== "ready") return this.#drop();
    const missed = event.getCoalescedEvents?.() ?? [];
    for (const each of missed.length ? missed : [event]) this.#add(this.#point(each));
    this.#draw();
  }

  /** @param {Point} point */
  #add(point) {
    const [right, up] = [point[0] - this.#points[0][0], point[1] - this.#points[0][1]];
    const isHeld = this.#height < LAUNCHED_FROM;
    const sideways = Math.abs(right) > Math.max(2 * up, this.#dragged ? 0 : DRAG_FROM);
    if (isHeld && sideways) this.#dragged += right;
    if (isHeld && (sideways || up < -DRAG_FROM)) this.#points = [];
    this.#points.push(point);
    if (this.#points.length > MOST_POINTS)
      this.#points = this.#points.filter((_, n) => n % 2 === 0);
  }

  /** @param {PointerEvent} event */
  async #lift(event) {
    if (event.pointerId !== this.#pointer) return;
    this.#move(event);
    if (this.#pointer === undefined) return;
    const [board, bowls, start] = [this.#board, this.#bowls, this.#points[0][2]];
    const points = this.#points.map(([right, up, seconds]) => [right, up, seconds - start]);
    [this.#pointer, this.#points] = [undefined, []];
    this.#draw();
    if (bowls) await this.#bowler.ask("swipe", { board, points });
    else if (board !== this.#spec.board) await this.#view.act("place", { board });
    else this.#bowler.prompt(HOW);
    // The ball stays where it was put until the kernel has it there too.
    if (this.#pointer === undefined) this.#drop();
  }

  #drop() {
    [this.#pointer, this.#points, this.#dragged] = [undefined, [], 0];
    this.#draw();
  }

  #draw() {
    const [spec, surface] = [this.#spec, this.#view.surface];
    surface.dataset.swipes = Boolean(spec);
    surface.dataset.taps = !this.#view.page.data.onlySwipes;
    surface.dataset.ghost = Boolean(spec) && this.#bowls;
    const moved = spec ? this.#board - spec.board : 0;
    const [near, far] = (spec?.per_board ?? [0, 0]).map((units) => units * moved);
    this.#view.find(".bn-marker").style.translate = `${near}px`;
    if (!spec) return;
    const trace = moved ? "" : spec.trace;
    this.#view.find(".bn-trace").setAttribute("d", trace);
    this.#view.find(".bn-finger").style.offsetPath = trace && `path("${trace}")`;
    const [width, height] = this.#view.size;
    const trail = this.#points.map(([right, up]) => `${width / 2 + right},${height - up}`);
    this.#view.find(".bn-trail").setAttribute("points", trail.join(" "));
    if (this.#bowls) this.#drawGhost(near, far);
  }

  /**
   * The line that the ball would leave along, and a curl at its end for the hook.
   * @param {number} near How far the drag has moved each end.
   * @param {number} far
   */
  #drawGhost(near, far) {
    const { ahead, per_degree, per_hook, bows } = this.#spec;
    const { near: foot, far: sight } = this.#view.page.data.meters;
    const [[x0, y0], [x1, y1]] = [this.#points[0], this.#points[this.#points.length - 1]];
    const [x, y] = this.#points.find(([, up]) => up >= (y0 + y1) / 2) ?? [x1, y1];
    const lean = (x1 - x0) / (y1 - y0);
    const bow = (x - x0 - lean * (y - y0)) / (y1 - y0);
    const hook = Math.sign(bow) * within((Math.abs(bow) - bows[0]) / (bows[1] - bows[0]), 0, 1);
    const end = ahead + far + ((Math.atan(lean) * 180) / Math.PI) * per_degree + hook * per_hook;
    const line = `M${foot[0] + near} ${foot[1]}L${end} ${sight[1]}`;
    this.#view.find(".bn-ghost path").setAttribute("d", line);
    this.#view.find(".bn-ghost g").setAttribute("transform", `translate(${end} ${sight[1]})`);
    const curl = this.#view.find(".bn-ghost g path");
    curl.setAttribute("transform", `translate(0 -13) rotate(${-70 * hook})`);
  }
}
