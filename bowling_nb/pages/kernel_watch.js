// Keeps a page that Voila serves in touch with its kernel, and starts afresh if that has gone.

import { byId, config, isLoading, pause, settings, until, xsrf } from "./common.js";

const PULSE_MS = 1500;
const PATIENCE_MS = 4 * PULSE_MS;
const MOST_FALSE_STARTS = 3;
const SLOW_TURNS = 60;
const SLOW = "This is slow to open. If it stays like this, tell your teacher.";

await until(() => !isLoading() || byId("jupyter-config-data")?.nextSibling);
const { baseUrl = "/", kernelId = "none" } = config();
const { pulse } = settings;

// Voila asks for the kernel to be shut down as the tab closes, which is refused without this cookie.
if (!xsrf()) {
  const [token] = crypto.getRandomValues(new BigUint64Array(1));
  // biome-ignore lint/suspicious/noDocumentCookie: there is no cookieStore over plain HTTP.
  document.cookie = `_xsrf=${token.toString(16)}; path=${baseUrl}; SameSite=Lax`;
}

let cut = false; // The server has been out of reach.
let doubted = true; // A restart may have come before anything here was listening for one.
addEventListener("bowling:silence", () => {
  doubted = true;
});

/** It throws if there is no way to tell how the kernel is. */
async function askServer() {
  // Asking is not working: a hub or Binder must still be able to stop a server that nobody uses.
  const response = await fetch(
    `${baseUrl}${pulse ?? "api/kernels"}/${kernelId}?no_track_activity=1`,
    { headers: { "X-XSRFToken": xsrf() }, signal: AbortSignal.timeout(PATIENCE_MS) },
  );
  if (response.status > 404) throw new Error(response.statusText);
  return response.ok ? response.json() : undefined;
}

/** Voila waits for ever for a cell whose kernel was restarted under it. A class allows no restart. */
async function watchLoading() {
  let [activity, since] = ["", performance.now()];
  for (let turn = 1; isLoading(); turn++) {
    await pause(PULSE_MS / 10);
    if (turn === SLOW_TURNS) byId("news").textContent = SLOW;
    const news = pulse || turn % 10 ? undefined : await askServer().catch(() => {});
    if (!news) continue;
    if (news.last_activity !== activity || news.execution_state === "busy") {
      [activity, since] = [news.last_activity, performance.now()];
    }
    if (isLoading() && performance.now() - since > 2 * PATIENCE_MS) await startAfresh();
  }
}

/** @returns {Promise<boolean>} Is the lesson still running there? */
async function isAlive() {
  const news = await askServer();
  const kernel = /** @type {any} */ (window).kernelLine; // From served_widgets.js.
  const isDrawn = !document.querySelector("[data-widget]:empty");
  if (!news || !byId("whole") || (cut && !isDrawn)) return false;
  if (news.replaced) return stop("This lesson is open in another tab.", "Use this one");
  if (news.moved) history.replaceState(null, "", location.pathname); // The step was this lesson's.
  if (news.over) return false;
  if (pulse) dispatchEvent(new CustomEvent("bowling:pace", { detail: news }));
  if (!kernel) return true;
  if (kernel.connectionStatus !== "connected") await inTime(kernel.reconnect());
  if (!doubted) return true;
  // A kernel that was restarted has the same id, but none of this page's widgets.
  doubted = false;
  const { content } = await inTime(kernel.requestCommInfo({ target_name: "jupyter.widget" }));
  const shown = [...document.querySelectorAll("[data-widget]")];
  const known = (/** @type {any} */ { dataset }) => dataset.widget in content.comms;
  if (shown.length && !shown.some(known)) return false;
  falseStarts(0);
  return true;
}

/** @param {number} [count] How often in a row this page has loaded without coming to life. */
function falseStarts(count) {
  if (count !== undefined) history.replaceState({ ...history.state, falseStarts: count }, "");
  return history.state?.falseStarts ?? 0;
}

/** @returns {Promise<never>} */
function startAfresh() {
  if (falseStarts(falseStarts() + 1) > MOST_FALSE_STARTS) {
    falseStarts(0);
    return stop("This lesson could not start.", "Try again");
  }
  location.reload();
  return new Promise(() => {});
}

/**
 * Give up, where reloading would only fail again or close another tab.
 * @param {string} why
 * @param {string} link
 * @returns {Promise<never>}
 */
function stop(why, link) {
  document.body.innerHTML = `<p class="bn-slip bowling">${why} <button>${link}</button></p>`;
  document.querySelector("button")?.addEventListener("click", () => location.reload());
  return new Promise(() => {});
}

/** @param {Promise<any>} answer */
function inTime(answer) {
  return Promise.race([answer, new Promise((_, late) => setTimeout(late, PATIENCE_MS))]);
}

async function watch() {
  try {
    if (!document.hidden && !(await isAlive())) await startAfresh();
    byId("news").textContent = "";
  } catch {
    [doubted, cut] = [true, true];
    byId("news").textContent = document.querySelector("[data-unsaved]")
      ? "Reconnecting… Your latest work is waiting on this computer."
      : "Reconnecting… Wait here: this carries on by itself.";
  }
  setTimeout(watch, PULSE_MS);
}

await watchLoading();
watch();
