// A ball's two taps. They are timed here, so that a slow network cannot spoil a throw.

import { prefersStillness, setText } from "../base/browser.js";
import { Clock } from "../base/clock.js";
import { arrows, onKeys, presses } from "../base/keys.js";
import { read, write } from "../base/storage.js";
import { gameWidget } from "./game_stage.js";
import { LIMITS, Meters, sweep } from "./meters.js";

/** @typedef {"ready" | "aim" | "power" | "rolling" | "over"} Phase */

/** @type {Record<Phase, (spec: import("./meters.js").Spec) => string>} */
const PROMPTS = {
  ready: ({ ready_prompt }) => ready_prompt,
  aim: ({ aim_prompt }) => aim_prompt,
  power: ({ power_is }) => `Tap to set the ${power_is}`,
  rolling: () => "",
  over: () => "Tap to play again",
};
const ONLY_SWIPES = "This game is bowled by swiping";
const KEY_STEP = 0.01;
const SHIFT_KEY_STEP = 0.1;
const DRAG_FROM_PX = 5;
const SWIPE_FROM_PX = 16; // A finger slides a little in any tap.

export class Bowler {
  /** @type {Phase} */
  #phase = "ready";
  /** The turn that the meters were set for. */
  #turn = 0;
  /** The aim is already chosen, and a pause does not give it back. */
  #aimed = false;
  /** This view made the last move, so it goes on to the next ball by itself. */
  #active = false;
  #asking = false;
  #onScreen = true;
  #clock = new Clock();
  /** @type {{x: number, y: number, value: number, dragged: boolean} | undefined} */
  #press;
  #clickTaps = true;
  #view;
  #meters;

  /** @param {import("../base/stage.js").StageView} view */
  constructor(view) {
    this.#view = view;
    this.#meters = new Meters(view);
    const { surface, projector } = view;
    const showRoll = view.find("[data-show-roll]");
    showRoll.checked = read("show_roll") ?? !prefersStillness();
    view.listen(showRoll, "change", () => write("show_roll", showRoll.checked));

    view.listen(projector, "change", () => this.#follow());
    view.on("page", () => this.#redraw());
    view.listen(view.link, "change", () => {
      if (this.#asking) this.prompt(view.link.delay && "Waiting…");
    });
    view.listen(surface, "pointerdown", (event) => this.#pointerDown(event));
    view.listen(surface, "pointermove", (event) => this.#drag(event));
    view.listen(surface, "pointerup", () => this.#lift());
    view.listen(surface, "pointercancel", () => this.#pause()); // The browser has begun to scroll.
    view.listen(surface, "click", (event) => this.#click(event));
    onKeys(view, surface, {
      ...presses(() => (this.#takesTaps ? this.#tap() : this.prompt(ONLY_SWIPES))),
      ...arrows((right, up, { shiftKey }) => this.#nudge(right, up, shiftKey)),
      escape: () => this.#pause(),
    });

    // Nothing moves while the player is elsewhere.
    view.listen(surface, "blur", () => this.#pause());
    view.listen(document, "visibilitychange", () => this.#pause());
    view.onSight(0, (inSight) => {
      this.#onScreen = inSight;
      if (!inSight) this.#pause();
    });
    view.onClose(() => this.#clock.stop());
  }

  get phase() {
    return this.#phase;
  }

  get #game() {
    return this.#view.page.data;
  }

  /** @returns {boolean} */
  get #measuring() {
    return this.#phase === "aim" || this.#phase === "power";
  }

  get #takesTaps() {
    return this.#phase !== "ready" || !this.#game.onlySwipes;
  }

  get #playsAgain() {
    return !this.#game.fixed && !this.#view.find(".bn-result button");
  }

  /** @returns {"aim" | "power"} */
  get #meter() {
    return this.#phase === "aim" ? "aim" : "power";
  }

  /** A page can move the guide line, or name another player, without a new turn. */
  #redraw() {
    this.#meters.draw();
    if (this.#phase === "ready") this.prompt(PROMPTS.ready(this.#meters.spec));
  }

  /** Keep in step with the film and the page, whichever view changed them. */
  #follow() {
    if (!this.#view.shown) return;
    const { projector, surface } = this.#view;
    if (projector.playing) {
      surface.dataset.released = "true";
      surface.dataset.shouting = projector.frame >= projector.film.reveal;
      if (this.#phase !== "rolling") this.#enter("rolling");
      const skip = !this.#view.find("[data-show-roll]").checked;
      const result = Math.min(projector.film.reveal, projector.film.length - 1);
      if (skip && projector.frame < result) projector.seek(result);
    } else if (!this.#asking && (this.#phase === "rolling" || this.#turn !== this.#game.turn)) {
      this.#settle();
    }
  }

  /** Take up the turn that the page shows. */
  #settle() {
    if (this.#turn !== this.#game.turn) {
      this.#turn = this.#game.turn;
      this.#aimed = false;
      this.#meters.set("aim", 0);
    }
    this.#meters.set("power", 0);
    const welcome = this.#meters.spec.carry_on && this.#onScreen && !this.#view.link.error;
    const carryOn = this.#active && welcome;
    this.#active = false;
    const { frame, film } = this.#view.projector;
    this.#view.surface.dataset.released = frame < film.length - 1;
    if (this.#game.over) this.#enter("over");
    else if (carryOn) this.#bowl();
    else this.#enter("ready");
  }

  #bowl() {
    this.#view.projector.seek(Infinity); // A replay rests short of the next rack.
    this.#view.surface.dataset.released = "false";
    this.#enter(this.#aimed ? "power" : "aim");
  }

  #pause() {
    this.#active = false;
    if (this.#measuring) this.#enter("ready");
  }

  #tap() {
    if (this.#phase === "ready") {
      // A notebook may show only the pins.
      const { top, bottom } = this.#view.root.getBoundingClientRect();
      if (top < 0 || bottom > innerHeight) this.#view.root.scrollIntoView({ block: "nearest" });
      this.#bowl();
    } else if (this.#phase === "aim") {
      this.#aimed = true;
      this.#enter("power");
    } else if (this.#phase === "power") {
      this.ask("throw", { aim: this.#meters.aim, power: this.#meters.power });
    } else if (this.#phase === "over") {
      if (this.#playsAgain) this.ask("new");
    } else if (this.#view.projector.playing && this.#view.projector.film.reveal === 0) {
      this.#view.projector.seek(this.#view.projector.film.stop); // Enough of this replay.
    }
  }

  /**
   * @param {string} action
   * @param {object} [details]
   */
  async ask(action, details) {
    this.#active = this.#asking = true;
    this.#clickTaps = false; // The click that ends a swipe is no tap.
    this.#view.surface.dataset.shouting = "false";
    this.#enter("rolling");
    await this.#view.act(action, details);
    this.#asking = false;
    this.#follow();
  }

  /** @param {Phase} phase */
  #enter(phase) {
    this.#clock.stop();
    this.#phase = phase;
    this.#press = undefined;
    this.#view.surface.dataset.phase = phase;
    // By now they are the next player's, and a change would cut the roll short.
    for (const stance of this.#view.findAll(".bn-stance")) stance.inert = phase === "rolling";
    delete this.#view.surface.dataset.value;
    const spec = this.#meters.spec;
    this.prompt(phase === "over" && !this.#playsAgain ? "" : PROMPTS[phase](spec));
    if (!this.#measuring) return;
    if (!spec.timed) {
      this.#set(this.#meter, phase === "aim" ? this.#meters.aim : this.#meters.power || 0.5);
      return;
    }
    const perSecond = phase === "aim" ? spec.aim_per_second : spec.power_per_second;
    let distance = 0;
    this.#set(this.#meter, sweep(this.#meter, distance));
    this.#clock.start((seconds) => {
      distance += perSecond * seconds;
      this.#set(this.#meter, sweep(this.#meter, distance));
    });
  }

  /**
   * @param {"aim" | "power"} meter
   * @param {number} value
   */
  #set(meter, value) {
    this.#meters.set(meter, value);
    this.#view.surface.dataset.value = this.#meters[this.#meter];
    const { timed, aim_is, power_is } = this.#meters.spec;
    if (timed) return;
    const [name, keys] = this.#phase === "aim" ? [aim_is, "←\u00a0→"] : [power_is, "↑\u00a0↓"];
    const reading = this.#meters.reading(this.#meter);
    this.prompt(`Drag sideways or ${keys}, then tap: ${name}\u00a0${reading}`);
  }

  /** @param {string} words */
  prompt(words) {
    setText(this.#view.find(".bn-prompt"), words);
  }

  /** @param {PointerEvent} event */
  #pointerDown({ button, isPrimary, pointerId, pointerType, clientX, clientY }) {
    if (button !== 0 || !isPrimary) return;
    this.#clickTaps = this.#phase !== "rolling" || this.#view.projector.film.reveal === 0;
    if (!this.#measuring) return;
    if (this.#meters.spec.timed && pointerType === "mouse") {
      this.#clickTaps = false;
      this.#tap();
      return;
    }
    // A meter stops under the finger, but its value counts only on lifting: a swipe scrolls the page.
    this.#clock.stop();
    this.#view.surface.setPointerCapture(pointerId);
    this.#press = { x: clientX, y: clientY, value: this.#meters[this.#meter], dragged: false };
  }

  /** @param {PointerEvent} event */
  #drag({ buttons, pointerType, clientX, clientY }) {
    const press = this.#press;
    if (!press || !buttons) return;
    const [right, up] = [clientX - press.x, press.y - clientY];
    const byMouse = pointerType === "mouse";
    press.dragged ||= Math.hypot(right, up) > (byMouse ? DRAG_FROM_PX : SWIPE_FROM_PX);
    if (!press.dragged) return;
    this.#clickTaps = false;
    if (this.#meters.spec.timed) return this.#pause();
    // The lane's width, or with a mouse half its height, covers a meter's whole range.
    const { width, height } = this.#view.surface.getBoundingClientRect();
    const share = right / width + (this.#phase === "power" && byMouse ? (2 * up) / height : 0);
    const [low, high] = LIMITS[this.#meter];
    this.#set(this.#meter, press.value + share * (high - low));
  }

  /** Not left to the click, which never follows a long press. */
  #lift() {
    const press = this.#press;
    if (!press || press.dragged || !this.#meters.spec.timed) return;
    this.#clickTaps = false;
    this.#tap();
  }

  /** @param {MouseEvent} event */
  #click({ detail, target }) {
    if (/** @type {Element} */ (target).closest("a, button")) return;
    this.#view.focus();
    // A screen reader clicks with no press, and a `detail` of 0.
    const isSwiping = this.#phase === "ready" && this.#game.swiping;
    if (detail === 0 ? this.#takesTaps : this.#clickTaps && !isSwiping) this.#tap();
  }

  /** @param {number} right @param {number} up @param {boolean} far */
  #nudge(right, up, far) {
    if (!this.#measuring || this.#meters.spec.timed) return false;
    const meter = right ? "aim" : "power";
    this.#set(meter, this.#meters[meter] + (right + up) * (far ? SHIFT_KEY_STEP : KEY_STEP));
  }
}

export default gameWidget((view) => new Bowler(view));
