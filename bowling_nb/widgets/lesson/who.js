// Who is working in this tab, and the box that asks. The pupil's page shows it before any kernel runs.

import { element, ifStorageWorks } from "../base/browser.js";

/** @typedef {(request: {action: string, [key: string]: unknown}) => Promise<string>} Ask Gives the error, or "". */

const LARGEST_FILE = 2e6;

/**
 * The name in use in this tab, or the last one in this browser. "" is a pupil who gave none.
 * @param {string} scope
 * @param {"sessionStorage" | "localStorage"} where
 * @returns {string | undefined}
 */
export function nameIn(scope, where) {
  return ifStorageWorks(() => window[where].getItem(`bowling_nb.v1.pupil.${scope}`)) ?? undefined;
}

/**
 * @param {string} scope
 * @param {string | undefined} name Undefined when the pupil has left this tab.
 */
export function rememberName(scope, name) {
  const key = `bowling_nb.v1.pupil.${scope}`;
  ifStorageWorks(() => {
    if (name === undefined) sessionStorage.removeItem(key);
    else for (const storage of [sessionStorage, localStorage]) storage.setItem(key, name);
  });
}

/**
 * @param {string} html Ours, with no user's text in it.
 * @returns {{root: HTMLElement, part: (name: string) => any}}
 */
export function build(html) {
  const root = element("div", { innerHTML: html });
  return { root, part: (name) => root.querySelector(`[data-part="${name}"]`) };
}

/**
 * @param {HTMLFormElement} form
 * @param {() => Promise<string>} send What submitting it does. The form shows any error.
 */
export function onSubmit(form, send) {
  const error = form.appendChild(element("p", { className: "bn-warning" }));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    error.textContent = "";
    error.role = "alert";
    error.textContent = await send();
  });
}

/**
 * A box for a work code, and a button for a work file.
 * @param {Ask} ask
 */
export function openForm(ask) {
  const { root, part } = build(`<form class="bn-form" data-part="form">
    <label>Work code <textarea data-part="code" rows="2" spellcheck="false"></textarea></label>
    <div class="bn-row"><button class="bn-main">Open my work</button>
    <label class="bn-file">or a work file <input type="file" data-part="file"></label></div></form>`);
  onSubmit(part("form"), async () => {
    const [file] = part("file").files;
    part("file").value = "";
    if (file?.size > LARGEST_FILE) return `${file.name} is too large to be a work file.`;
    const error = await ask({
      action: "open",
      code: file ? await file.text() : part("code").value,
    });
    if (!error) part("code").value = "";
    return error;
  });
  part("file").addEventListener("change", () => part("form").requestSubmit());
  return root;
}

/**
 * @param {string} scope
 * @param {Ask} ask
 */
export function nameBox(scope, ask) {
  const { root, part } = build(`<div class="bn-row bn-again" data-part="again">
      <button type="button" class="bn-main" data-part="continue"></button>
      <button type="button" data-part="other">I am someone else</button></div>
    <form class="bn-form" data-part="form"><div class="bn-row">
      <label>Your name <input type="text" data-part="name" maxlength="40" required
        autocomplete="off" spellcheck="false"></label>
      <button class="bn-main">Start</button></div>
      <p class="bn-note">A seat number will do. It gives you numbers of your own.</p></form>
    <details data-part="saved"><summary>Carry on from a code or file</summary></details>`);
  root.className = "bn-name-box";
  const last = nameIn(scope, "localStorage");
  part("again").hidden = last === undefined || last === nameIn(scope, "sessionStorage");
  part("continue").textContent = last ? `Continue as ${last}` : "Continue with no name";
  part("continue").addEventListener("click", () => {
    part("again").hidden = true;
    ask({ action: "start", name: last });
  });
  part("other").addEventListener("click", () => {
    part("again").hidden = true;
    part("name").focus();
  });
  onSubmit(part("form"), async () => {
    const name = part("name").value.trim();
    return name ? ask({ action: "start", name }) : "Type your name, or your seat number.";
  });
  part("saved").append(openForm(ask));
  return root;
}
