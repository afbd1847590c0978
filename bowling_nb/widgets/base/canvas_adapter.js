// Hands recorded frames to ipycanvas. This file and film.py hold every use of its private API.

/** @typedef {{commands: any[], buffers?: string[]} | number[]} Cel */
/** @typedef {{cels: Cel[], frames: number[]}} Reel */

const SWITCH_CANVAS = 60; // Its place in ipycanvas's list of commands.

/**
 * @param {DataView<ArrayBuffer>} packed A film as film.py compresses it.
 * @returns {Promise<Reel>}
 */
export async function unpack(packed) {
  // Not by way of a Blob or a Response, whose every step waits its turn behind the screen's frames.
  const inflater = new DecompressionStream("deflate");
  const writer = inflater.writable.getWriter();
  Promise.allSettled([writer.write(packed), writer.close()]); // The reader hears of any failure.
  const reader = inflater.readable.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) text += part.value;
  return JSON.parse(text);
}

export class Canvases {
  #model;
  #ids;

  /** @param {import("./link.js").Model} model */
  constructor(model) {
    this.#model = model;
    this.#ids = model.get("_canvases");
  }

  /**
   * Draw one frame, through the method that ipycanvas gives the kernel's commands to.
   * @param {"screen" | "backdrop"} canvas
   * @param {Reel} reel
   * @param {number} frame
   */
  async draw(canvas, reel, frame) {
    const commands = [[SWITCH_CANVAS, [`IPY_MODEL_${this.#ids[canvas]}`]]];
    /** @type {Uint8Array[]} */
    const buffers = [];
    const collect = (/** @type {number} */ number) => {
      const cel = reel.cels[number];
      if (Array.isArray(cel)) return cel.forEach(collect);
      commands.push(...cel.commands);
      for (const text of cel.buffers ?? []) {
        buffers.push(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
      }
    };
    collect(reel.frames[frame]);

    const manager = await this.#model.widget_manager.get_model(this.#ids.manager);
    manager.canvasesToUpdate = [];
    await manager.processCommand(commands, buffers);
    manager.currentCanvas.syncViews();
  }

  /** @returns {() => void} Frees the canvases' pixels. Jupyter never lets go of a closed model. */
  holdPixels() {
    const models = [this.#ids.screen, this.#ids.backdrop].map((id) =>
      this.#model.widget_manager.get_model(id).catch(() => {}),
    );
    return async () => {
      for (const model of await Promise.all(models)) if (model) model.canvas.width = 0;
    };
  }

  /** @returns {Promise<{el: HTMLCanvasElement, remove: () => void}>} A view of the screen. */
  async createView() {
    const widgets = this.#model.widget_manager;
    const view = await widgets.create_view(await widgets.get_model(this.#ids.screen));
    // A bare canvas would swallow Tab, and send the kernel a message for every mouse move.
    view.el.inert = true;
    view.el.removeAttribute("tabindex");
    return view;
  }
}
