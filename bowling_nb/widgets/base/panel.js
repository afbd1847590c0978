// One view of a widget: it shows the pages that Python describes, and reports what the user does.

import { element } from "./browser.js";
import { hearDespiteLateStart } from "./late_start.js";
import { Link } from "./link.js";
import { Messages } from "./messages.js";
import { Outbox } from "./outbox.js";
import { patch } from "./patch.js";

/** @typedef {import("./link.js").Model} Model */
/**
 * @typedef {object} Page
 * @property {Record<string, string>} slots
 * @property {string} status
 * @property {string[]} disabled
 * @property {string} again
 * @property {Record<string, any>} data
 */
/** @typedef {HTMLInputElement} Control Any input, list or button: they share what is used here. */

/** @type {Page} */
const BLANK = { slots: {}, status: "", disabled: [], again: "", data: {} };
const CONTROLS = "[name], [data-action]";
const DOUBLE_PRESS_MS = 450;
const TYPED = ["text", "textarea", "number"];

export class PanelView {
  /** The page on the screen. */
  page = BLANK;
  /** Puts new HTML in a slot. */
  fill = patch;
  #life = new AbortController();
  /** @type {HTMLInputElement | undefined} A number box whose text is not finished yet. */
  #typing;
  /** @type {Record<string, unknown>} Edits that are on their way, or were typed and refused. */
  #edits = {};
  /** @type {unknown} The page's `basis` when the kernel last filled the controls. */
  #basis;
  #messages;

  /**
   * @param {Model} model
   * @param {HTMLElement} el
   */
  constructor(model, el) {
    this.model = model;
    this.link = new Link(model);
    this.outbox = new Outbox(model, this.link, (values) => this.#retype(values));
    const className = "bowling mathjax_ignore tex2jax_ignore"; // A name like $x$ stays text.
    this.root = element("div", { className, innerHTML: model.get("_markup") });
    el.append(this.root);
    this.#messages = new Messages(this);
    hearDespiteLateStart(model);

    // JupyterLab's shortcuts, such as D D to delete the cell, match the focused element itself, so
    // it is no use marking an ancestor.
    this.on("focusin", ({ target }) => {
      target.dataset.lmSuppressShortcuts = "true";
    });
    this.on("focusout", () => {
      this.#typing = undefined;
    });
    this.on("input", (event) => this.#edited(event));
    this.on("change", (event) => this.#edited(event));
    this.on("click", (event) => this.#clicked(event));
    this.on("keydown", (event) => this.#pressed(event));
    this.listen(this.link, "change", () => this.#showLink());
    this.listen(this.outbox, "change", () => this.#showLink());
    model.on("change:_values", () => this.#showValues());
    let { place } = model.get("_keeping");
    model.on("change:_keeping", () => {
      if (place === model.get("_keeping").place) return;
      [place, this.#edits] = [model.get("_keeping").place, {}]; // Another pupil is here.
      this.#showLink();
    });
    this.#showValues();
  }

  /**
   * Listen for as long as this view lives.
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => void} listener
   */
  listen(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.#life.signal });
  }

  /**
   * @param {string} type The browser's own, or "page" for a new page, or "acted" for a done action.
   * @param {(event: any) => void} listener
   */
  on(type, listener) {
    this.listen(this.root, type, listener);
  }

  /** @param {() => void} cleanUp Called when the view is removed. */
  onClose(cleanUp) {
    this.#life.signal.addEventListener("abort", cleanUp);
  }

  /**
   * @param {string} selector
   * @returns {any}
   */
  find(selector) {
    return this.root.querySelector(selector);
  }

  /**
   * @param {string} selector
   * @returns {any[]}
   */
  findAll(selector) {
    return [...this.root.querySelectorAll(selector)];
  }

  /** @returns {boolean} Has the first page been shown? */
  get shown() {
    return this.page !== BLANK;
  }

  /** @returns {Record<string, any>} The kernel's newest data, though a film may hold its page back. */
  get latest() {
    return this.model.get("_page").data;
  }

  close() {
    this.link.close();
    this.outbox.close();
    this.#life.abort();
    this.root.remove(); // Jupyter never lets go of a closed widget's own element.
  }

  /** @param {Page} page Shown, and then announced by a "page" event on `root`. */
  show(page) {
    const before = this.page.slots;
    this.page = page;
    const focused = this.findAll("*").find((part) => part === document.activeElement);
    for (const [name, html] of Object.entries(page.slots)) {
      if (before[name] !== html) this.fill(this.find(`[data-slot="${name}"]`), html);
    }
    for (const control of this.findAll(CONTROLS)) {
      control.disabled = page.disabled.includes(control.dataset.action ?? control.name);
    }
    this.#messages.showStatus();
    this.#showValues();
    if (focused && (!focused.isConnected || focused.disabled)) {
      this.#standIn(focused)?.focus({ preventScroll: true });
    }
    this.root.dispatchEvent(new Event("page"));
    this.#carryOn();
  }

  /** @param {Control} lost A control that had the focus, and is now gone or disabled. */
  #standIn(lost) {
    const usable = this.findAll(CONTROLS).filter((control) => !control.disabled);
    const neighbour = usable.find((c) => c.parentElement === lost.parentElement);
    return this.find(".bowling-stage") ?? neighbour ?? usable[0];
  }

  #carryOn() {
    // Later, because a page and the reply that goes with it arrive in either order.
    queueMicrotask(() => {
      const again = this.page.again;
      const free = !this.link.waitingFor && !this.link.error && !this.#life.signal.aborted;
      if (again && free) this.link.send({ action: again });
    });
  }

  #showLink() {
    this.root.dataset.waiting = this.link.waitingFor;
    this.#messages.showLink();
    this.#showValues();
    this.#carryOn();
  }

  /** @returns {string} Why some text cannot be sent, if any cannot. It stays in its box. */
  get tooLong() {
    const box = this.findAll("[data-longest]").find(
      ({ name, value, dataset }) => name in this.#edits && value.length > dataset.longest,
    );
    if (!box) return "";
    const [has, limit] = [box.value.length, Number(box.dataset.longest)].map((count) =>
      count.toLocaleString("en"),
    );
    return `That is ${has} characters, and the limit is ${limit}. Make it shorter.`;
  }

  /** @param {Record<string, unknown>} values */
  #retype(values) {
    for (const box of this.findAll("[data-longest]").filter(({ name }) => name in values)) {
      box.value = values[box.name];
      this.#edited({ type: "input", target: box });
    }
  }

  #showValues() {
    if (this.link.waitingFor) return; // The user is ahead of the kernel.
    const latest = this.model.get("_page");
    // They may go with a page that is held back. A reconnection brings an equal page, unannounced.
    if (this.page !== latest && JSON.stringify(this.page) !== JSON.stringify(latest)) return;
    const values = this.model.get("_values");
    if (!Object.keys(this.#edits).length) this.#basis = this.page.data.basis;
    for (const input of this.findAll("[name]")) {
      const isUsers = input === this.#typing || input.name in this.#edits;
      if (input.name in values && !isUsers) setValue(input, values[input.name]);
    }
  }

  /** @param {{type: string, target: Control}} event */
  async #edited({ type, target: input }) {
    if (!(input.name in this.model.get("_values"))) return;
    // A number is sent once it is typed in full; everything else, as it changes.
    const live = ["range", "text", "textarea"].includes(input.type);
    if (input.type === "number") this.#typing = type === "input" ? input : undefined;
    if (type !== (live ? "input" : "change")) return;
    /** @type {string | number | boolean} */
    let value = input.type === "checkbox" ? input.checked : input.value;
    if (["range", "number"].includes(input.type) && value !== "") value = Number(value);
    const fits = value !== "" && !input.validity.rangeOverflow && !input.validity.rangeUnderflow;
    for (const twin of this.findAll(`[name="${input.name}"]`)) {
      if (twin !== input && fits) setValue(twin, value);
    }
    this.#edits[input.name] = value;
    const request = { action: "set", values: { [input.name]: value }, edited: this.#basis };
    if (String(value).length > Number(input.dataset.longest)) {
      this.outbox.keep({ ...request, unsendable: true });
      return this.#showLink();
    }
    const done = await this.outbox.send(request);
    // What was typed and refused stays in its box, so that no button acts on the old value.
    const stays = !done && TYPED.includes(input.type);
    if (!stays && this.#edits[input.name] === value) delete this.#edits[input.name];
    this.#showValues();
  }

  /** @param {{target: Element, detail: number}} event `detail` counts the clicks of a double click. */
  #clicked({ target, detail }) {
    const button = /** @type {Control | null} */ (target.closest("[data-action]"));
    if (!button?.dataset.action || detail > 1) return;
    const { action, details = "{}" } = button.dataset;
    const pressed = button.getAttribute("aria-pressed") === "true";
    this.act(action, { value: button.value, pressed, ...JSON.parse(details) });
  }

  /** @param {{key: string, isComposing: boolean, target: Control}} event */
  #pressed({ key, isComposing, target }) {
    if (key !== "Enter" || isComposing) return;
    if (target.dataset.enter) this.act(target.dataset.enter);
    // Outside a form, Chromium does not count Enter as the end of a typed number.
    if (target.type === "number") this.#edited({ type: "change", target });
  }

  /**
   * Ask the kernel for an action, on the turn that the screen shows.
   * @param {string} action
   * @param {object} [details]
   * @returns {Promise<boolean>} Whether it was carried out, as an "acted" event on `root` tells.
   */
  async act(action, details = {}) {
    const once = this.find(`[data-action="${action}"][data-once]`);
    if (once?.getAttribute("aria-disabled") || this.tooLong) return false;
    if (once) {
      once.setAttribute("aria-disabled", "true");
      setTimeout(() => once.removeAttribute("aria-disabled"), DOUBLE_PRESS_MS);
    }
    const edits = { ...this.#edits };
    const { turn, basis } = this.page.data;
    const request = { action, turn, basis, edits, edited: this.#basis };
    const done = await this.outbox.send({ ...request, ...details });
    for (const [name, value] of Object.entries(edits)) {
      // A refused number has now stopped an action, and must not stop every other.
      const isOver = done || this.find(`[type="number"][name="${name}"]`);
      if (isOver && this.#edits[name] === value) delete this.#edits[name];
    }
    this.#showValues();
    if (done) this.root.dispatchEvent(new CustomEvent("acted", { detail: action }));
    return done;
  }
}

/**
 * @param {HTMLInputElement} input
 * @param {unknown} value
 */
function setValue(input, value) {
  if (input.type === "checkbox") input.checked = Boolean(value);
  else if (input.value !== String(value)) input.value = String(value);
  // A resumed game can bring a setting that the list does not offer.
  if (input instanceof HTMLSelectElement && input.selectedIndex < 0) {
    input.add(new Option(String(value), String(value), false, true));
  }
}

/**
 * A widget without a canvas.
 * @param {(view: PanelView) => void} [extend] Adds the widget's own behaviour to each view.
 */
export function panelWidget(extend) {
  return {
    /** @param {{model: Model, el: HTMLElement}} context */
    render({ model, el }) {
      const view = new PanelView(model, el);
      extend?.(view);
      model.on("change:_page", () => view.show(model.get("_page")));
      view.show(model.get("_page"));
      return () => view.close();
    },
  };
}

export default panelWidget();
