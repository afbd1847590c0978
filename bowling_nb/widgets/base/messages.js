// What a view says for itself: its status, what went wrong, and whether work is still unsaved.

import { element, setText } from "./browser.js";

const LINES = ".bn-row, .bn-slider, .bn-text, .bn-choice, .bn-toggle, .bowling-stage";
const KEPT = "What you did is kept on this computer meanwhile.";
const NOT_KEPT = "This browser cannot keep what you did, so copy any words that you need.";

export class Messages {
  #view;
  /** @type {Element | undefined} What the user last pressed or typed in. */
  #used;
  #errorHome = document.createComment("");

  /** @param {import("./panel.js").PanelView} view */
  constructor(view) {
    this.#view = view;
    view.find(".bn-error")?.before(this.#errorHome);
    for (const type of ["pointerdown", "keydown"]) {
      view.on(type, ({ target }) => {
        this.#used = target;
      });
    }
    view.model.on("change:_veil", () => this.#showVeil());
    this.#showVeil();
  }

  /** Tell how the line to the kernel stands. */
  showLink() {
    const { link, outbox, root, tooLong } = this.#view;
    const waiting = outbox.waiting.length > 0;
    const safety = outbox.safe ? KEPT : NOT_KEPT;
    const delay = link.lost && waiting ? `${link.delay} ${safety}` : link.delay;
    this.#showError(tooLong || delay || link.error);
    this.showStatus();
    const unsaved = waiting ? (tooLong ? "long" : "waiting") : undefined;
    if (unsaved === root.dataset.unsaved) return;
    if (unsaved) root.dataset.unsaved = unsaved;
    else delete root.dataset.unsaved;
    dispatchEvent(new Event("bowling:unsaved"));
  }

  /** The kernel's last word, such as "Saved", may not be true of what the user has done since. */
  showStatus() {
    const { status, data } = this.#view.page;
    const meanwhile = this.#view.outbox.waiting.map((action) => data.meanwhile?.[action]);
    const words = meanwhile.filter((said) => said !== undefined).at(-1);
    const line = this.#view.find(".bn-status");
    line.ariaBusy = String(words !== undefined); // Or each key would be followed by an announcement.
    setText(
      line,
      words === undefined || !this.#view.tooLong ? (words ?? status) : "Not saved yet.",
    );
  }

  /** @param {string} words Put under the control that was used, if their place is out of sight. */
  #showError(words) {
    const error = this.#view.find(".bn-error");
    error.dataset.late = Boolean(this.#view.link.delay) && !this.#view.tooLong;
    if (error.textContent === words) return;
    if (this.#errorHome.nextSibling !== error) this.#errorHome.after(error);
    error.textContent = words;
    const line = this.#used?.closest(LINES);
    if (!words || !line?.isConnected || line.closest("[data-slot]")) return;
    ifOutOfSight(error, () => {
      line.after(error);
      if (!this.#view.link.delay) error.scrollIntoView({ block: "nearest" });
    });
  }

  #showVeil() {
    this.#view.find(".bn-veil")?.remove();
    const textContent = this.#view.model.get("_veil");
    if (textContent) this.#view.root.append(element("p", { className: "bn-veil", textContent }));
  }
}

/**
 * @param {Element} part
 * @param {() => void} act Called if any of it is hidden, by whatever scrolls or clips round it.
 */
function ifOutOfSight(part, act) {
  const watcher = new IntersectionObserver(([{ intersectionRatio }]) => {
    watcher.disconnect();
    if (intersectionRatio < 0.95) act();
  });
  watcher.observe(part);
}
