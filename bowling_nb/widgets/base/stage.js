// A panel with a canvas.

import { PanelView, setText } from "./panel.js";
import { Projector } from "./projector.js";
import { attachTransport } from "./transport.js";

/** @typedef {import("./link.js").Model} Model */

/**
 * anywidget calls the result once for each widget.
 * @param {(view: PanelView, projector: Projector) => void} [extend] Adds behaviour to each view.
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
        const view = new PanelView(model, el);
        mountCanvas(view, projector);
        view.listen(projector, "change", () => {
          if (projector.page !== view.page) view.show(projector.page);
          if (projector.error) setText(view.find(".bn-error"), projector.error);
        });
        if (view.find(".bn-transport")) attachTransport(view, projector);
        extend?.(view, projector);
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

/**
 * @param {PanelView} view
 * @param {Projector} projector
 */
function mountCanvas(view, projector) {
  const surface = view.find(".bowling-stage");
  const [width, height] = view.model.get("_canvases").size;
  view.root.style.setProperty("--stage-width", width);
  view.root.style.setProperty("--stage-height", height);

  const canvas = projector.canvases.createView();
  canvas.then(
    ({ el }) => surface.prepend(el),
    (error) => setText(view.find(".bn-error"), `The canvas could not be loaded (${error}).`),
  );
  view.onClose(async () => {
    const shown = await canvas.catch(() => {});
    shown?.remove();
    shown?.el.setAttribute("width", "0"); // Frees its pixels.
  });
  view.listen(projector, "drawn", () => {
    surface.dataset.film = projector.film.id;
    surface.dataset.frame = projector.frame;
  });

  if (!("points" in surface.dataset)) return;
  view.listen(surface, "click", ({ clientX, clientY }) => {
    const box = surface.getBoundingClientRect();
    const x = ((clientX - box.left) / box.width) * width;
    const y = ((clientY - box.top) / box.height) * height;
    view.act("point", { x, y });
  });
}

export default stageWidget();
