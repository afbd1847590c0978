// A lesson's card. The first one draws the desk above itself, and the look back below.

import { panelWidget } from "../base/panel.js";
import { deskView } from "./desk_view.js";

export default panelWidget((view) => {
  let drawn = "";
  const life = new AbortController();
  view.onClose(() => life.abort());
  // The verdict is below the button, which may be the last thing on the screen.
  view.listen(view.root, "acted", () => {
    view.find(".bn-status").scrollIntoView({ block: "nearest" });
  });
  view.listen(view.root, "page", async () => {
    const { desk } = view.page.data;
    if (!desk || desk === drawn) return;
    drawn = desk;
    const model = await view.model.widget_manager.get_model(desk);
    const last = Boolean(view.find('[data-kind="review"]'));
    const { root } = deskView(model, life.signal, view.page.data.asksName);
    view.find(".bn-desk")?.remove();
    if (last) view.find(".bn-card").append(root);
    else view.root.prepend(root);
  });
});
