// The class board: its upload, and saving its export.

import { panelWidget } from "../base/panel.js";
import { attachUpload, newId } from "../board/upload.js";

/** @typedef {import("../base/panel.js").PanelView} PanelView */

/** @param {PanelView} view */
function attachExport(view) {
  let wanted = ""; // Every view hears the answer, but only the one that asked saves it.
  view.listen(view.find("[data-export]"), "click", () => {
    wanted = newId();
    view.act("export", { download: wanted });
  });
  view.model.on("msg:custom", ({ download }, buffers) => {
    if (!wanted || download !== wanted) return;
    wanted = "";
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(buffers, { type: "text/csv" }));
    link.download = "class-board.csv";
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}

export default panelWidget((view) => {
  attachUpload(view);
  attachExport(view);
  view.listen(view.root, "page", () => {
    const { hidden, hasGames } = view.page.data;
    Object.assign(view.find(".bn-board").dataset, { hidden, hasGames });
    view.find("[data-export]").disabled = !hasGames;
  });
});
