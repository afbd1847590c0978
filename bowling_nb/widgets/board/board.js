// Every board: its tabs, its downloads, its question to confirm, and looking for news.

import { download, element, newId, setText } from "../base/browser.js";
import { panelWidget } from "../base/panel.js";
import { attachArena } from "./arena.js";
import { attachMarking } from "./marking.js";
import { attachUpload } from "./upload.js";

/** @typedef {import("../base/panel.js").PanelView} PanelView */

const PATIENCE_MS = 6000;

/** @param {PanelView} view */
function attachDownloads(view) {
  /** @type {Map<string, Window | null>} Every view hears the answer, but only the asker acts. */
  const wanted = new Map();
  view.on("click", async ({ target, detail }) => {
    if (!target.dataset.save || detail > 1) return;
    // A browser opens a tab only at the press itself.
    const [id, tab] = [newId(), "opens" in target.dataset ? open() : null];
    wanted.set(id, tab);
    if (!(await view.act(target.dataset.save, { download: id, value: target.value }))) tab?.close();
  });
  view.model.on("msg:custom", ({ download: id, name }, buffers) => {
    const tab = wanted.get(id);
    if (!wanted.delete(id)) return;
    if (tab) tab.location.replace(URL.createObjectURL(new Blob(buffers, { type: "text/html" })));
    else download(name, buffers);
  });
}

/** @param {PanelView} view One look at a time, and only while the board can be seen. */
function attachLooking(view) {
  const warning = element("p", { className: "bn-caution", ariaLive: "polite" });
  view.find(".bn-messages").append(warning);
  let [asked, waiting] = [0, false];
  const timer = setInterval(() => {
    const since = performance.now() - asked;
    if (document.hidden || !view.root.offsetParent) return;
    if (since < (waiting ? PATIENCE_MS : Number(view.page.data.lookEvery))) return;
    if (waiting)
      setText(warning, "This board is out of date. If bowling-class has stopped, run it again.");
    [asked, waiting] = [performance.now(), true];
    try {
      view.model.send({ look: true });
    } catch {
      asked = 0; // The widget's connection is closed, so there is no answer to wait for.
    }
  }, 100);
  view.onClose(() => clearInterval(timer));
  view.model.on("msg:custom", ({ looked, trouble }) => {
    if (!looked) return;
    waiting = false;
    setText(warning, trouble);
  });
}

/** @param {PanelView} view */
function attachGrid(view) {
  const closeUp = view.find(".bn-close-up");
  view.listen(view.find(".bn-blocks"), "click", ({ target }) => {
    const cell = target.closest("td");
    if (!cell) return;
    view.act("pupil", { value: cell.parentElement.dataset.pupil, column: cell.cellIndex - 1 });
  });
  view.on("acted", ({ detail }) => {
    if (!["pupil", "question", "shut"].includes(detail)) return;
    closeUp.scrollTop = 0;
    // What was pressed in here has gone, and the focus must not fall on the list of classes.
    const unmarked =
      detail === "question" && closeUp.querySelector('.bn-answer[data-waits="true"]');
    if (unmarked) unmarked.focus();
    else if (!document.activeElement?.closest(".bn-grid")) closeUp.focus({ preventScroll: true });
    if (detail === "shut") return;
    if (unmarked) unmarked.scrollIntoView({ block: "nearest" });
    const { top } = closeUp.getBoundingClientRect(); // On a phone it is far from the press.
    if (top < 0 || top > innerHeight - 100) closeUp.scrollIntoView({ block: "start" });
  });
}

/** @param {PanelView} view */
function attachDialog(view) {
  const dialog = view.find("dialog");
  view.listen(dialog, "cancel", () => view.act("cancel"));
  view.listen(view.link, "change", () => setText(view.find(".bn-refusal"), view.link.error));
  view.on("page", () => {
    if (!view.page.data.asking) dialog.close();
    else if (!dialog.open && dialog.isConnected) dialog.showModal();
  });
}

export default panelWidget((view) => {
  attachDownloads(view);
  attachDialog(view);
  if (view.find(".bn-blocks")) {
    attachUpload(view);
    attachGrid(view);
    attachMarking(view);
  }
  if (view.find(".bn-arena")) attachArena(view);
  if (view.latest.lookEvery) attachLooking(view);
  view.on("page", () => {
    const { hidden, hasGames, nameless, tabbed, tab, title } = view.page.data;
    if (title) document.title = title;
    Object.assign(view.find(".bn-board").dataset, { hidden, hasGames, nameless, tabbed });
    for (const part of view.findAll("[data-tab]")) part.hidden = part.dataset.tab !== tab;
    for (const save of view.findAll('[data-save="export"]')) save.disabled = !hasGames;
  });
});
