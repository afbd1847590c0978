// A lesson's card. The first one draws the panel above itself, and the look back below.

import { panelWidget } from "../base/panel.js";
import { workPanelView } from "./work_panel_view.js";

export default panelWidget((view) => {
  let drawn = "";
  const life = new AbortController();
  view.onClose(() => life.abort());
  // The verdict is below the button, which may be the last thing on the screen.
  view.on("acted", () => {
    view.find(".bn-status").scrollIntoView({ block: "nearest" });
  });
  view.on("page", async () => {
    const { panel } = view.page.data;
    if (!panel || panel === drawn) return;
    drawn = panel;
    const model = await view.model.widget_manager.get_model(panel);
    const last = Boolean(view.find('[data-kind="review"]'));
    const { root } = workPanelView(model, life.signal, view.page.data.asksName);
    view.find(".bn-work-panel")?.remove();
    if (last) view.find(".bn-card").append(root);
    else view.root.prepend(root);
  });
});
