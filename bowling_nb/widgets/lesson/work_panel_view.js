// The panel as a pupil sees it: the name box, and then their name with the way to hand in.

import { copy, download } from "../base/browser.js";
import { Link } from "../base/link.js";
import { build, nameBox, onSubmit, openForm, rememberName } from "./who.js";
import { copiesOf } from "./work_keeper.js";

/** @typedef {import("../base/link.js").Model} Model */

const LONGEST_CODE = 200_000; // A class's server cuts the line at a longer message.
const WAITING_SHOWN_AFTER_MS = 400; // Or it would flicker at every key.

const OFFLINE = "That needs the connection. Try again when it is back.";
const LEAVING = `<dialog class="bn-dialog" aria-label="Changing pupil">
  <p>Changing pupil… If the connection is down, this carries on when it is back.</p></dialog>`;
const MARKUP = `<div data-part="ask"></div>
<div class="bn-row bn-strip">
  <span class="bn-who"><b data-part="pupil" translate="no"></b> <span data-part="score"></span></span>
  <span class="bn-saving" data-part="saving"></span>
  <button type="button" data-part="leave">I am someone else</button>
  <button type="button" data-part="hand" class="bn-main">Hand in</button>
</div>`;
const DIALOG = `<dialog class="bn-dialog" data-part="dialog" aria-label="Hand in"><div class="bn-stack">
  <div class="bn-row"><h2>Hand in</h2><button type="button" data-part="close">Close</button></div>
  <p data-part="how"></p>
  <p class="bn-warning" data-part="waiting">Some of your work is still waiting to be saved, so this
    code does not have it yet. Come back here when the page says Saved.</p>
  <p data-part="only">Until you hand in, your work is only in this browser. Some browsers erase it
    after a week away.</p>
  <label>Your code <textarea data-part="code" rows="3" readonly translate="no"></textarea></label>
  <div class="bn-row"><button type="button" class="bn-main" data-part="copy">Copy code</button>
    <button type="button" data-part="file">Save as a file</button><span data-part="said" role="status"></span></div>
  <p class="bn-note">The code also opens your work on another computer. It holds your name and
    your answers. If it is copied wrongly, it will not open. It cannot prove who did the work.</p>
  <details data-part="saved"><summary>Carry on from a code or file</summary></details>
  <details data-part="naming"><summary>Not your name?</summary>
    <form class="bn-form" data-part="rename"><div class="bn-row">
      <label>Correct spelling <input type="text" data-part="name" maxlength="40" required></label>
      <button>Change it</button>
      <button type="button" data-part="leave">I am someone else</button></div></form></details>
</div></dialog>`;

/**
 * @param {Model} model The panel's.
 * @param {AbortSignal} signal When the view is removed.
 * @param {boolean} asksName False where the page or another card does.
 */
export function workPanelView(model, signal, asksName) {
  const { root, part } = build(MARKUP);
  root.className = "bn-work-panel";
  const link = new Link(model);
  const panel = () => model.get("_page").data;

  /** @type {import("./who.js").Ask} */
  async function ask(request) {
    if (request.action === "start" && request.name === "") {
      rememberName(panel().scope, "");
      dispatchEvent(new Event("bowling:nameless"));
      return "";
    }
    if (String(request.code).length > LONGEST_CODE) return "That is too long to be a work code.";
    // What is not saved yet is kept under the old name.
    if (request.action === "rename" && isWaiting()) return "Some of your work is not saved yet.";
    if (isCutOff() && request.action !== "start") return OFFLINE;
    return (await link.send(request)) ? "" : link.error;
  }

  async function leave() {
    // Until the kernel has heard, the next pupil would be typing into this one's work.
    const cover = build(LEAVING).root;
    root.append(cover);
    const dialog = /** @type {HTMLDialogElement} */ (cover.firstChild);
    dialog.addEventListener("close", () => cover.isConnected && dialog.showModal());
    dialog.showModal();
    rememberName(panel().scope, undefined);
    await link.send({ action: "leave" });
    cover.remove();
    rememberName(panel().scope, undefined);
    part("ask").replaceChildren();
    show();
    dispatchEvent(new Event("bowling:left"));
  }

  function show() {
    if (signal.aborted) return;
    const { scope, pupil, score, fixed, begun } = panel();
    if (pupil || !asksName) part("ask").replaceChildren();
    else if (!part("ask").firstChild) part("ask").append(nameBox(scope, ask));
    part("pupil").textContent = pupil;
    part("score").textContent = score;
    followSaving();
    // In a class the teacher has the work already.
    part("hand").textContent = panel().inClass ? "Take home" : "Hand in";
    part("hand").classList.toggle("bn-main", !panel().inClass);
    part("leave").hidden = fixed || !pupil;
    part("hand").parentElement.hidden = asksName && !pupil && !begun;
  }

  function showSaving() {
    const { begun, saves, stored } = panel();
    const saved = stored ? "Saved" : "Saved on this computer";
    const words = isWaiting() ? "Waiting to save" : begun ? (saves ? saved : "Not saved") : "";
    part("saving").textContent = isTooLong() ? "An answer is too long" : words;
    part("saving").dataset.safe = begun && saves && !isWaiting();
  }

  let timer = 0;
  function followSaving() {
    if (isWaiting()) timer ||= setTimeout(showSaving, WAITING_SHOWN_AFTER_MS);
    else {
      clearTimeout(timer);
      timer = 0;
      showSaving();
    }
  }

  addEventListener("bowling:unsaved", followSaving, { signal });
  part("leave").addEventListener("click", leave);
  part("hand").addEventListener("click", () => handIn(root, panel, ask, leave));
  model.on("change:_page", show);
  signal.addEventListener("abort", () => link.close());
  show();
  return { root, ask };
}

function isCutOff() {
  return Boolean(document.getElementById("news")?.textContent);
}

/** @returns {boolean} Is some text longer than its box allows? */
function isTooLong() {
  return Boolean(document.querySelector('[data-unsaved="long"]'));
}

function isWaiting() {
  return Boolean(document.querySelector("[data-unsaved]"));
}

/**
 * @param {HTMLElement} home
 * @param {() => any} panel
 * @param {import("./who.js").Ask} ask
 * @param {() => void} leave
 */
function handIn(home, panel, ask, leave) {
  const { root, part } = build(DIALOG);
  const { pupil, lesson, code, fixed, inClass, warning, stored } = panel();
  const dialog = part("dialog");
  /** @type {import("./who.js").Ask} */
  const askAndClose = async (request) => {
    const error = await ask(request);
    if (!error) dialog.close();
    return error;
  };
  part("how").textContent =
    inClass && !warning && !isWaiting()
      ? "Your teacher already has all your work. This code lets you carry on at home."
      : "Copy this code and paste it where your teacher asks, or save it as a file.";
  if (inClass) dialog.querySelector("h2").textContent = dialog.ariaLabel = "Take home";
  part("waiting").hidden = !isWaiting();
  if (isTooLong())
    part("waiting").textContent = "One of your answers is too long to save. Make it shorter first.";
  part("only").hidden = stored || inClass;
  part("code").value = code;
  part("naming").hidden = fixed;
  part("naming").open = !pupil;
  part("name").value = pupil;
  part("saved").append(openForm(askAndClose));
  onSubmit(part("rename"), () => {
    const name = part("name").value;
    return askAndClose({ action: "rename", name, taken: copiesOf(panel(), name).length > 0 });
  });
  /** @type {Record<string, () => void>} */
  const buttons = {
    close: () => dialog.close(),
    leave() {
      dialog.close();
      leave();
    },
    copy() {
      part("said").textContent = copy(part("code")) ? "Copied." : "Press Ctrl and C to copy it.";
    },
    file() {
      download(`${pupil || "work"} ${lesson}.bowling.txt`, [`${code}\n`]);
      part("said").textContent = "Saved in your downloads.";
    },
  };
  for (const [name, press] of Object.entries(buttons)) part(name).addEventListener("click", press);
  dialog.addEventListener("close", () => root.remove());
  home.append(root);
  dialog.showModal();
}
