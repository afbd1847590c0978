// The line to the kernel: one request at a time, repeated until it is answered.

import { newId } from "./browser.js";

/**
 * @typedef {object} Model The part of anywidget's model that the widgets use.
 * @property {(name: string) => any} get
 * @property {(event: string, callback: (...news: any[]) => void) => void} on
 * @property {(content: object, callbacks?: object, buffers?: ArrayBuffer[]) => void} send
 * @property {any} widget_manager
 */
/** @typedef {{action: string, values?: Record<string, unknown>, [key: string]: unknown}} Message */
/** @typedef {{error: string, later?: boolean}} Reply With `later`, it was refused only for now. */
/** @typedef {{id: string, message: Message, buffers: ArrayBuffer[], waiters: ((reply: Reply) => void)[]}} Request */

const REPEAT_EVERY_S = 4;
const DELAYS = {
  network: "The network is down. Wait here: this carries on by itself when it is back.",
  busy: "Thinking…",
  // A page starts afresh by itself, and its pupil has never seen a cell.
  silent: document.body.matches(".bn-page")
    ? "The connection is slow or lost. Wait here: this carries on by itself."
    : "The kernel is not answering. If it has stopped or restarted, run the cell again.",
};

/** Fires "change" whenever `waitingFor`, `delay` or `error` may have changed. */
export class Link extends EventTarget {
  /** What went wrong with the last request, for the user to read. */
  error = "";
  /** Why the answer is late, likewise. */
  delay = "";
  /** @type {Request[]} The first is on its way; the rest wait. */
  #queue = [];
  #model;
  #timer = 0;
  #prefix = newId();
  #count = 0;

  /** @param {Model} model */
  constructor(model) {
    super();
    this.#model = model;
    model.on("change:_reply", () => this.#hear(model.get("_reply")));
  }

  /** @returns {boolean} Is the answer late for any other cause than hard work? */
  get lost() {
    return Boolean(this.delay) && this.delay !== DELAYS.busy;
  }

  /** @returns {string} The action that is on its way, or "". */
  get waitingFor() {
    return this.#queue[0]?.message.action ?? "";
  }

  /**
   * @param {Message} message
   * @param {ArrayBuffer[]} [buffers]
   * @returns {Promise<boolean>} Whether the kernel carried it out.
   */
  async send(message, buffers = []) {
    return !(await this.ask(message, buffers)).error;
  }

  /**
   * @param {Message} message
   * @param {ArrayBuffer[]} [buffers]
   * @returns {Promise<Reply>}
   */
  ask(message, buffers = []) {
    return new Promise((resolve) => {
      const last = this.#queue.length > 1 ? this.#queue.at(-1) : undefined;
      const bothSet = message.action === "set" && last?.message.action === "set";
      if (bothSet && last.message.visit === message.visit) {
        // The kernel never draws a slider's position that is already out of date.
        last.message = { ...message, values: { ...last.message.values, ...message.values } };
        last.waiters.push(resolve);
        return;
      }
      const id = `${this.#prefix}-${++this.#count}`;
      this.#queue.push({ id, message, buffers, waiters: [resolve] });
      if (this.#queue.length === 1) this.#start();
    });
  }

  /** Stop repeating: nobody is left to hear the answer. */
  close() {
    clearInterval(this.#timer);
    this.#queue = [];
  }

  #start() {
    let seconds = 0;
    this.#timer = setInterval(() => this.#wait(++seconds), 1000);
    this.#transmit(false);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} seconds Since the request was first sent. */
  #wait(seconds) {
    const { kernel } = this.#model.widget_manager;
    const due = seconds % REPEAT_EVERY_S === 0;
    if (kernel && !kernel.isDisposed && kernel.connectionStatus !== "connected") {
      // Left alone, Jupyter waits up to half a minute between tries. Each of ours gets a few seconds.
      if (due || this.delay !== DELAYS.network) kernel.reconnect().catch(() => {});
      this.delay = DELAYS.network;
    } else if (due || this.delay === DELAYS.network) {
      if (this.delay === DELAYS.network) this.delay = "";
      else this.delay = kernel?.status === "busy" ? DELAYS.busy : DELAYS.silent;
      this.#transmit(true);
      dispatchEvent(new Event("bowling:silence")); // A page then asks if its kernel is the same.
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @param {boolean} retry The kernel acts on an id only once, so repeating is safe. */
  #transmit(retry) {
    const { id, message, buffers } = this.#queue[0];
    try {
      this.#model.send({ ...message, id, retry }, undefined, buffers);
    } catch {
      this.delay = DELAYS.silent; // The widget's connection is closed.
    }
  }

  /** @param {Reply & {id: string}} reply */
  #hear({ id, error, later }) {
    if (!this.#queue.length || id !== this.#queue[0].id) return;
    clearInterval(this.#timer);
    const [{ waiters }] = this.#queue.splice(0, 1);
    this.error = error;
    this.delay = "";
    if (this.#queue.length) this.#start();
    else this.dispatchEvent(new Event("change"));
    for (const resolve of waiters) resolve({ error, later });
  }
}
