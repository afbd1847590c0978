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

const PATIENCE_MS = 4000;
const SILENT_KERNEL =
  "The kernel is not answering. If it is busy, this will carry on by itself. " +
  "If it has stopped or restarted, run the cell again.";

/** Fires "change" whenever `waitingFor` or `error` may have changed. */
export class Link extends EventTarget {
  /** What went wrong with the last request, for the user to read. */
  error = "";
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
      if (this.#queue.length === 1) this.#transmit(false);
    });
  }

  /** Stop repeating: nobody is left to hear the answer. */
  close() {
    clearTimeout(this.#timer);
    this.#queue = [];
  }

  /** @param {boolean} retry The kernel acts on an id only once, so repeating is safe. */
  #transmit(retry) {
    const { id, message, buffers } = this.#queue[0];
    if (retry) this.error = SILENT_KERNEL;
    this.#timer = setTimeout(() => this.#transmit(true), PATIENCE_MS);
    try {
      this.#model.send({ ...message, id, retry }, undefined, buffers);
    } catch {
      this.error = SILENT_KERNEL; // The connection is closed.
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @param {{id: string, error: string}} reply */
  #hear({ id, error }) {
    if (id !== this.#queue[0]?.id) return;
    clearTimeout(this.#timer);
    const [{ waiters }] = this.#queue.splice(0, 1);
    this.error = error;
    if (this.#queue.length) this.#transmit(false);
    else this.dispatchEvent(new Event("change"));
    for (const resolve of waiters) resolve(!error);
  }
}
