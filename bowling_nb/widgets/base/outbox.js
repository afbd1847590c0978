// Saving in the browser first. What a user does is stored before it is sent, and stays until a
// kernel has carried it out. docs/architecture.md has the rules, and docs/formats.md the keys.

import { newId } from "./browser.js";
import { entries, isSaving, read, remove, write } from "./storage.js";

/** @typedef {import("./link.js").Message} Message */
/** @typedef {{at: number, message: Message}} Waiting */
/**
 * @typedef {object} Keeping What Panel._publish_keeping says.
 * @property {string} place
 * @property {boolean} inWork
 * @property {boolean} ready
 * @property {boolean} fresh Nobody has used the widget yet, so an earlier state may replace its own.
 * @property {string[]} actions
 * @property {string[]} controls
 * @property {object | null} state
 */

const LOOK_EVERY_MS = 2000;
const ABANDONED_AFTER_MS = 5000; // Sooner, the tab that stored it is likely to be sending it.
const STATE_KEPT_MS = 60 * 24 * 3600 * 1000;
const LARGEST = 100_000; // Characters. A huge paste must leave room for the work itself.

for (const [key, stored] of entries("state.")) {
  if (!(Date.now() - stored?.at < STATE_KEPT_MS)) remove(key);
}

/** Fires "change" whenever `waiting` may have changed. */
export class Outbox extends EventTarget {
  #model;
  #link;
  #visit = newId();
  #count = 0;
  #clock = 0;
  #timer;
  /** The last place in which this view has picked up where another left off. */
  #caughtUp = "";
  /** @type {Map<string, Message>} What this view has stored or found, by its key. */
  #waiting = new Map();
  /** @type {Set<string>} The keys of what is on its way. */
  #sending = new Set();
  #retype;

  /**
   * @param {import("./link.js").Model} model
   * @param {import("./link.js").Link} link
   * @param {(values: Record<string, unknown>) => void} retype Puts back text that was too long.
   */
  constructor(model, link, retype) {
    super();
    this.#model = model;
    this.#link = link;
    this.#retype = retype;
    this.#timer = setInterval(() => this.#look(), LOOK_EVERY_MS);
    model.on("change:_keeping", () => {
      if (!this.#keeping.fresh) this.#keepState();
      if (this.#caughtUp !== this.#place) this.#look();
    });
    queueMicrotask(() => this.#look()); // Once the view is whole.
  }

  /** @returns {Keeping} */
  get #keeping() {
    return this.#model.get("_keeping");
  }

  /** Outside a pupil's work, every page numbers its widgets alike. */
  get #place() {
    const { place, inWork } = this.#keeping;
    const onPage = !inWork && document.body.matches(".bn-page");
    return onPage ? `${location.pathname} ${place}` : place;
  }

  /** @returns {string[]} The actions that are not saved yet. */
  get waiting() {
    const here = [...this.#waiting.values()].filter(({ place }) => place === this.#keeping.place);
    return here.map(({ action }) => action);
  }

  /** @returns {boolean} Is all that is waiting safe from a closed tab? */
  get safe() {
    return this.waiting.length > 0 && isSaving();
  }

  close() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  /**
   * @param {Message} request
   * @returns {Promise<boolean>} Whether the kernel carried it out.
   */
  send(request) {
    const { key, message } = this.keep(request);
    return key ? this.#deliver(key, message) : this.#link.send(message);
  }

  /**
   * Store a request, if it is one that this widget keeps, without sending it.
   * @param {Message} request
   */
  keep(request) {
    const { place, actions, controls } = this.#keeping;
    /** @type {Message} */
    const message = { ...request, place, visit: this.#visit, count: ++this.#count };
    /** @param {any} values */
    const kept = (values = {}) =>
      Object.fromEntries(Object.entries(values).filter(([name]) => controls.includes(name)));
    const isEdit = message.action === "set";
    const wanted = isEdit
      ? Object.keys(kept(message.values)).length
      : actions.includes(message.action);
    if (!place || !wanted) return { message };
    // A view's edits are one entry, the latest. An action notes the controls that it was made with.
    const key = `waiting.${this.#place}.${this.#visit}.${isEdit ? "set" : this.#count}`;
    const stored = isEdit
      ? { ...message, values: { ...this.#waiting.get(key)?.values, ...kept(message.values) } }
      : { ...message, shown: kept(this.#model.get("_values")), edits: kept(message.edits) };
    this.#clock = Math.max(Date.now(), this.#clock + 1);
    if (JSON.stringify(stored).length <= LARGEST) write(key, { at: this.#clock, message: stored });
    if (this.#keeping.fresh) this.#keepState();
    this.#note(key, stored);
    return { key, message };
  }

  /**
   * @param {string} key
   * @param {Message} [message] None once it is saved.
   */
  #note(key, message) {
    if (message) this.#waiting.set(key, message);
    else this.#waiting.delete(key);
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {string} key
   * @param {Message} message
   */
  async #deliver(key, message) {
    this.#sending.add(key);
    const { error, later } = await this.#link.ask(message);
    // An edit that was made meanwhile has the same key, and is not saved yet.
    if (this.#waiting.get(key)?.count !== message.count) return !error;
    this.#sending.delete(key);
    if (later) return false;
    if (Number(read(key)?.message?.count) <= Number(message.count)) remove(key);
    this.#note(key);
    return !error;
  }

  #keepState() {
    const { place, state } = this.#keeping;
    if (place && state) write(`state.${this.#place}`, { at: Date.now(), state });
    else remove(`state.${this.#place}`);
  }

  /** Send what a closed tab, a dead kernel or a refusal for now has left in storage. */
  #look() {
    const { place, ready, fresh } = this.#keeping;
    if (!place || !ready || !this.#timer || this.#link.delay) return;
    const arriving = this.#caughtUp !== this.#place;
    this.#caughtUp = this.#place;
    /** @type {[string, Waiting][]} */
    const stored = entries(`waiting.${this.#place}.`).filter(([, it]) => it?.message?.action);
    for (const [key, message] of this.#waiting) {
      const isOthers = message.visit !== this.#visit && !this.#sending.has(key);
      if (isOthers && !read(key)) this.#note(key);
    }
    const left = stored
      .filter(([key]) => !this.#sending.has(key))
      .filter(([, { at }]) => arriving || Math.abs(Date.now() - at) > ABANDONED_AFTER_MS)
      // A move belongs to the game that it was made in, and not to one that is going on here.
      .filter(([, { message }]) => fresh || message.turn === undefined)
      .sort(([, a], [, b]) => a.at - b.at);
    const state = read(`state.${this.#place}`)?.state;
    if (fresh && state && (arriving || left.length)) this.#link.send({ action: "resume", state });
    for (const [key, { message }] of left) {
      if (!message.unsendable) {
        this.#note(key, message);
        this.#deliver(key, { ...message, replayed: true });
      } else if (arriving) {
        remove(key);
        this.#retype(message.values ?? {});
      }
    }
  }
}
