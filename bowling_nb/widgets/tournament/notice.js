// Covers a pupil's lane before a round and after it. The page's pulse says when to look again.

import { panelWidget } from "../base/panel.js";
import { attachCountdown } from "./countdown.js";

export default panelWidget((view) => {
  const dialog = view.find("dialog");
  let heard = "";
  view.listen(window, "bowling:pace", async ({ detail: { news } }) => {
    if (news !== heard && (await view.act("look"))) heard = news;
  });
  attachCountdown(view, () => view.act("look"));

  function cover() {
    if (view.page.data.phase !== "bowling") {
      if (!dialog.isConnected) requestAnimationFrame(cover);
      else if (!dialog.open) {
        dialog.showModal();
        dialog.focus(); // Not its link, which an eager key would follow.
      }
    } else if (dialog.open) {
      dialog.close();
      /** @type {HTMLElement | null} */ (document.querySelector(".bowling-stage"))?.focus();
    }
  }
  view.on("page", cover);
  view.listen(dialog, "close", cover); // Escape must not uncover the lane.
});
