// Keeps a page that Voila serves in touch with its kernel, and starts afresh if that has gone.

const PULSE_MS = 1500;

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
while (document.readyState === "loading") await new Promise((wake) => setTimeout(wake, 200));
const config = JSON.parse(byId("jupyter-config-data")?.textContent || "{}");
const { baseUrl = "/", kernelId = "none" } = config;
const { pulse } = JSON.parse(document.body.dataset.settings ?? "{}");
const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];

// Voila asks for the kernel to be shut down as the tab closes, which is refused without this cookie.
if (!xsrf()) {
  const [token] = crypto.getRandomValues(new BigUint64Array(1));
  // biome-ignore lint/suspicious/noDocumentCookie: there is no cookieStore over plain HTTP.
  document.cookie = `_xsrf=${token.toString(16)}; path=${baseUrl}; SameSite=Lax`;
}

/** @type {any} */
let kernel;
let doubted = false;
let reached = false;

/** @returns {Promise<boolean>} Is the lesson still running there? It throws if there is no way to tell. */
async function isAlive() {
  // Asking is not working: a hub or Binder must still be able to stop a server that nobody uses.
  const response = await fetch(
    `${baseUrl}${pulse ?? "api/kernels"}/${kernelId}?no_track_activity=1`,
    {
      headers: { "X-XSRFToken": xsrf() ?? "" },
      signal: AbortSignal.timeout(4 * PULSE_MS),
    },
  );
  if (response.status > 404) throw new Error(response.statusText);
  const loaded = /** @type {any} */ (window).jupyterapp?.widgetManager?.restoredStatus;
  if (doubted && !loaded) return false; // The network dropped while the page was loading.
  if (!response.ok || !byId("whole")) {
    return reached ? false : stop("This lesson could not start.", "Try again");
  }
  reached = true;
  const news = await response.json();
  if (news.replaced) return stop("This lesson is open in another tab.", "Use this one");
  if (news.moved) history.replaceState(null, "", location.pathname); // Another lesson starts at its top.
  if (news.over) return false;
  if (pulse) dispatchEvent(new CustomEvent("bowling:pace", { detail: news }));
  if (!loaded) return true;
  if (!kernel) {
    kernel = /** @type {any} */ (window).jupyterapp.widgetManager.kernel;
    kernel.iopubMessage.connect(
      (/** @type {unknown} */ _, /** @type {any} */ { header, content }) => {
        doubted ||=
          header.msg_type === "shutdown_reply" || /start|dead/.test(content.execution_state);
      },
    );
  } else if (kernel.connectionStatus !== "connected") {
    doubted = true;
    await inTime(kernel.reconnect());
  }
  if (!doubted) return true;
  // A kernel that was restarted has the same id, but no widgets.
  const { content } = await inTime(kernel.requestCommInfo({ target_name: "jupyter.widget" }));
  doubted = false;
  return Object.keys(content.comms).length > 0;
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
  return Promise.race([answer, new Promise((_, late) => setTimeout(late, 4 * PULSE_MS))]);
}

async function watch() {
  try {
    if (!document.hidden && !(await isAlive())) return location.reload();
    byId("news").textContent = "";
  } catch {
    doubted = true;
    byId("news").textContent =
      "Reconnecting… What has been marked is saved, and Hand in still works.";
  }
  setTimeout(watch, PULSE_MS);
}

watch();

export {};
