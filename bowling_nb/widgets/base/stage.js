// A panel with a canvas.

import { setText } from "./browser.js";
import { PanelView } from "./panel.js";
import { Projector } from "./projector.js";
import { attachTransport } from "./transport.js";

/** @typedef {import("./link.js").Model} Model */

export class StageView extends PanelView {
  /** What holds the canvas, and takes taps and keys. */
  surface = this.find(".bowling-stage");
  /** @type {[width: number, height: number]} In the picture's units. */
  size = this.model.get("_canvases").size;

  /**
   * @param {Model} model
   * @param {HTMLElement} el
   * @param {Projector} projector
   */
  constructor(model, el, projector) {
    super(model, el);
    this.projector = projector;
    this.root.style.setProperty("--stage-width", String(this.size[0]));
    this.root.style.setProperty("--stage-height", String(this.size[1]));
    this.#mountCanvas();
    this.listen(projector, "change", () => {
      if (projector.page !== this.page) this.show(projector.page);
      if (projector.error) setText(this.find(".bn-error"), projector.error);
    });
    this.listen(projector, "drawn", () => {
      Object.assign(this.surface.dataset, { film: projector.film.id, frame: projector.frame });
    });
  }

  focus() {
    this.surface.focus({ preventScroll: true });
  }

  /**
   * @param {number} threshold The share of the surface that must be on the screen.
   * @param {(inSight: boolean) => void} listener
   */
  onSight(threshold, listener) {
    const watcher = new IntersectionObserver(
      (entries) => {
        const { isIntersecting, intersectionRatio } = entries[entries.length - 1];
        listener(isIntersecting && intersectionRatio >= threshold);
      },
      { threshold },
    );
    watcher.observe(this.surface);
    this.onClose(() => watcher.disconnect());
  }

  #mountCanvas() {
    const canvas = this.projector.canvases.createView();
    canvas.then(
      ({ el }) => this.surface.prepend(el),
      (error) => setText(this.find(".bn-error"), `The canvas could not be loaded (${error}).`),
    );
    this.onClose(async () => {
      const shown = await canvas.catch(() => {});
      shown?.remove();
      shown?.el.setAttribute("width", "0"); // Frees its pixels.
    });
  }
}

/**
 * anywidget calls the result once for each widget.
 * @param {(view: StageView) => void} [extend] Adds behaviour to each view.
 */
export function stageWidget(extend) {
  return () => {
    /** @type {Projector} */
    let projector;
    let views = 0;
    return {
      /** @param {{model: Model}} context */
      initialize({ model }) {
        projector = new Projector(model);
        for (const trait of ["_backdrop", "_film", "_page"]) {
          model.on(`change:${trait}`, () => views && projector.catchUp(true));
        }
        return projector.canvases.holdPixels(); // anywidget calls this when the widget closes.
      },

      /** @param {{model: Model, el: HTMLElement}} context */
      render({ model, el }) {
        const view = new StageView(model, el, projector);
        if (view.find(".bn-transport")) attachTransport(view);
        extend?.(view);
        projector.catchUp(views++ > 0);
        return () => {
          view.close();
          if (--views > 0 || !projector.playing) return;
          projector.pause();
          projector.seek(projector.film.stop);
        };
      },
    };
  };
}

export default stageWidget();
