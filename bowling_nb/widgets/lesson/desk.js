// The desk's own widget. It keeps the work whether or not it has a view; the page gives it one.

import { hearDespiteLateStart } from "../base/late_start.js";
import { deskView } from "./desk_view.js";
import { keepWork } from "./work_keeper.js";

/** @typedef {import("../base/link.js").Model} Model */

export default {
  /** @param {{model: Model}} context */
  initialize({ model }) {
    hearDespiteLateStart(model);
    return keepWork(model);
  },

  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const life = new AbortController();
    const { root, ask } = deskView(model, life.signal, false);
    root.classList.add("bowling");
    el.append(root);
    dispatchEvent(new CustomEvent("bowling:desk", { detail: ask }));
    return () => life.abort();
  },
};
