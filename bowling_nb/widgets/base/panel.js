// One view of a widget: it shows the pages that Python describes, and reports what the user does.

import { hearDespiteLateStart } from "./late_start.js";
import { Link } from "./link.js";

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
const LINES = ".bn-row, .bn-slider, .bn-text, .bn-choice, .bn-toggle, .bowling-stage";
const DOUBLE_PRESS_MS = 450;

export class PanelView {
  /** The page on the screen. */
  page = BLANK;
  #life = new AbortController();
  /** @type {WeakMap<Element, string>} */
  #filled = new WeakMap();
  /** @type {HTMLInputElement | undefined} A number box whose text is not finished yet. */
  #typing;
  /** @type {Element | undefined} What the user last pressed or typed in. */
  #used;
  #errorHome = document.createComment("");

  /**
   * @param {Model} model
   * @param {HTMLElement} el
   */
  constructor(model, el) {
    this.model = model;
    this.link = new Link(model);
    this.root = document.createElement("div");
    this.root.className = "bowling";
    this.root.classList.add("mathjax_ignore", "tex2jax_ignore"); // A name like $x$ stays text.
    this.root.innerHTML = model.get("_markup");
    el.append(this.root);
    this.find(".bn-error")?.before(this.#errorHome);
    hearDespiteLateStart(model);

    // JupyterLab's shortcuts, such as D D to delete the cell, match the focused element itself, so
    // it is no use marking an ancestor.
    this.listen(this.root, "focusin", ({ target }) => {
      target.dataset.lmSuppressShortcuts = "true";
    });
    this.listen(this.root, "focusout", () => {
      this.#typing = undefined;
    });
    for (const type of ["pointerdown", "keydown"]) {
      this.listen(this.root, type, ({ target }) => {
        this.#used = target;
      });
    }
    this.listen(this.root, "input", (event) => this.#edited(event));
    this.listen(this.root, "change", (event) => this.#edited(event));
    this.listen(this.root, "click", (event) => this.#clicked(event));
    this.listen(this.root, "keydown", (event) => this.#pressed(event));
    this.listen(this.link, "change", () => this.#showLink());
    model.on("change:_values", () => this.#showValues());
    model.on("change:_veil", () => this.#showVeil());
    this.#showVeil();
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

  close() {
    this.link.close();
    this.#life.abort();
  }

  /** @param {Page} page Shown, and then announced by a "page" event on `root`. */
  show(page) {
    this.page = page;
    const focused = this.findAll("*").find((part) => part === document.activeElement);
    const stage = focused?.closest(".bowling-stage");
    for (const [name, html] of Object.entries(page.slots)) {
      const slot = this.find(`[data-slot="${name}"]`);
      if (this.#filled.get(slot) !== html) this.fill(slot, html);
      this.#filled.set(slot, html);
    }
    for (const control of this.findAll(CONTROLS)) {
      control.disabled = page.disabled.includes(control.dataset.action ?? control.name);
    }
    setText(this.find(".bn-status"), page.status);
    this.#showValues();
    if (focused && (!focused.isConnected || focused.disabled)) {
      (stage ?? this.#standIn(focused))?.focus({ preventScroll: true });
    }
    this.root.dispatchEvent(new Event("page"));
    this.#carryOn();
  }

  /**
   * @param {Element} slot
   * @param {string} html
   */
  fill(slot, html) {
    slot.innerHTML = html;
  }

  /** @param {Control} lost A control that had the focus, and is now redrawn or disabled. */
  #standIn(lost) {
    const usable = this.findAll(CONTROLS).filter((control) => !control.disabled);
    const twin = usable.find(
      (c) =>
        c.dataset.action === lost.dataset.action && c.name === lost.name && c.value === lost.value,
    );
    const neighbour = usable.find((c) => c.parentElement === lost.parentElement);
    return twin ?? this.find(".bowling-stage") ?? neighbour ?? usable[0];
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
    this.#showError(this.link.delay || this.link.error);
    this.#showValues();
    this.#carryOn();
  }

  /** @param {string} words Put under the control that was used, if their place is out of sight. */
  #showError(words) {
    const error = this.find(".bn-error");
    error.dataset.late = Boolean(this.link.delay);
    if (error.textContent === words) return;
    if (this.#errorHome.nextSibling !== error) this.#errorHome.after(error);
    error.textContent = words;
    const line = this.#used?.closest(LINES);
    if (!words || !line?.isConnected || line.closest("[data-slot]")) return;
    ifOutOfSight(error, () => {
      line.after(error);
      if (!this.link.delay) error.scrollIntoView({ block: "nearest" });
    });
  }

  #showVeil() {
    this.find(".bn-veil")?.remove();
    const textContent = this.model.get("_veil");
    const veil = Object.assign(document.createElement("p"), { className: "bn-veil", textContent });
    if (textContent) this.root.append(veil);
  }

  #showValues() {
    if (this.link.waitingFor) return; // The user is ahead of the kernel.
    if (this.page !== this.model.get("_page")) return; // They go with a page that is held back.
    const values = this.model.get("_values");
    for (const input of this.findAll("[name]")) {
      if (input.name in values && input !== this.#typing) setValue(input, values[input.name]);
    }
  }

  /** @param {{type: string, target: Control}} event */
  #edited({ type, target: input }) {
    if (!(input.name in this.model.get("_values"))) return;
    // A number is sent once it is typed in full; everything else, as it changes.
    const live = ["range", "text", "textarea"].includes(input.type);
    if (input.type === "number") this.#typing = type === "input" ? input : undefined;
    if (type !== (live ? "input" : "change")) return;
    /** @type {string | number | boolean} */
    let value = input.type === "checkbox" ? input.checked : input.value;
    if (["range", "number"].includes(input.type) && value !== "") value = Number(value);
    for (const twin of this.findAll(`[name="${input.name}"]`)) {
      if (twin !== input) setValue(twin, value);
    }
    this.link.send({ action: "set", values: { [input.name]: value } });
  }

  /** @param {{target: Element}} event */
  #clicked({ target }) {
    const button = /** @type {Control | null} */ (target.closest("[data-action]"));
    if (button?.dataset.action) this.act(button.dataset.action, { value: button.value });
  }

  /** @param {{key: string, target: Control}} event */
  #pressed({ key, target }) {
    if (key !== "Enter") return;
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
    if (once?.getAttribute("aria-disabled")) return false;
    if (once) {
      once.setAttribute("aria-disabled", "true");
      setTimeout(() => once.removeAttribute("aria-disabled"), DOUBLE_PRESS_MS);
    }
    const done = await this.link.send({ action, turn: this.page.data.turn, ...details });
    if (done) this.root.dispatchEvent(new CustomEvent("acted", { detail: action }));
    return done;
  }
}

/**
 * @param {Element} element
 * @param {() => void} act Called if any of it is hidden, by whatever scrolls or clips round it.
 */
function ifOutOfSight(element, act) {
  const watcher = new IntersectionObserver(([{ intersectionRatio }]) => {
    watcher.disconnect();
    if (intersectionRatio < 0.95) act();
  });
  watcher.observe(element);
}

/**
 * Change a live region only when there is news, since every change is read aloud.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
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
