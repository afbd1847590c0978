// The line to the kernel: one request at a time, repeated until it is answered.

/**
 * @typedef {object} Model The part of anywidget's model that the widgets use.
 * @property {(name: string) => any} get
 * @property {(event: string, callback: (...news: any[]) => void) => void} on
 * @property {(content: object, callbacks?: object, buffers?: ArrayBuffer[]) => void} send
 * @property {any} widget_manager
 */
/** @typedef {{action: string, values?: Record<string, unknown>, [key: string]: unknown}} Message */
/** @typedef {{id: string, message: Message, buffers: ArrayBuffer[], waiters: ((ok: boolean) => void)[]}} Request */

const REPEAT_EVERY_S = 4;
const DELAYS = {
  network: "The network is down. Wait here: this carries on by itself when it is back.",
  busy: "Thinking…",
  silent:
    "The kernel is not answering. If the network is slow, this will carry on by itself. " +
    "If the kernel has stopped or restarted, run the cell again or reload the page.",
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
  #prefix = Math.random().toString(36).slice(2);
  #count = 0;

  /** @param {Model} model */
  constructor(model) {
    super();
    this.#model = model;
    model.on("change:_reply", () => this.#hear(model.get("_reply")));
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
  send(message, buffers = []) {
    return new Promise((resolve) => {
      const last = this.#queue.length > 1 ? this.#queue.at(-1) : undefined;
      if (message.action === "set" && last?.message.action === "set") {
        // The kernel never draws a slider's position that is already out of date.
        last.message.values = { ...last.message.values, ...message.values };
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

  /** @param {{id: string, error: string}} reply */
  #hear({ id, error }) {
    if (!this.#queue.length || id !== this.#queue[0].id) return;
    clearInterval(this.#timer);
    const [{ waiters }] = this.#queue.splice(0, 1);
    this.error = error;
    this.delay = "";
    if (this.#queue.length) this.#start();
    else this.dispatchEvent(new Event("change"));
    for (const resolve of waiters) resolve(!error);
  }
}
