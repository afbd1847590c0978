// Runs a static page's cells in a worker, and puts what they show in its place.

import { element } from "../../widgets/base/browser.js";
import { byId } from "../common.js";
import { Widgets } from "../models.js";
import { keepForOffline, keepFresh } from "./visit.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";

/** @type {{cells: string[], runtime: string, sizes: Record<string, number>}} */
const { cells, runtime, sizes } = JSON.parse(byId("run").textContent);
const bar = byId("loading").querySelector("progress");
/** @type {Map<string, HTMLElement>} Outputs that may be updated. */
const updatable = new Map();

/** @param {string} words */
function slip(words) {
  const notice = element("p", { className: "bn-slip", role: "alert", textContent: `${words} ` });
  notice.append(element("button", { textContent: "Try again", onclick: () => location.reload() }));
  return notice;
}

/** @param {string} words For good: the first cause is the true one. */
function giveUp(words) {
  if (byId("failed")) return;
  const notice = Object.assign(slip(words), { id: "failed" });
  byId("loading").hidden = true;
  // An open dialog hides the rest of the page.
  (document.querySelector("dialog[open] > div") ?? document.querySelector("main"))?.prepend(notice);
  byId("gate")?.addEventListener("close", () => document.querySelector("main")?.prepend(notice));
}

/** @param {unknown} cause */
function couldNotLoad(cause) {
  giveUp(
    `Some of this page could not load (${cause}). Check the connection. Your saved work is safe.`,
  );
}

/** ipycanvas's own front end, which is an AMD module. */
function loadIpycanvas() {
  return new Promise((loaded) => {
    const define = (/** @type {unknown} */ _, /** @type {any} */ make) => loaded(make);
    Object.assign(window, { define });
    const onerror = () => couldNotLoad("ipycanvas.js");
    document.head.append(element("script", { src: `${runtime}/ipycanvas.js`, onerror }));
  });
}

/**
 * @param {{cell: number, id: string | null, data: Record<string, any>}} output
 * @param {Widgets} widgets
 */
async function display({ cell, id, data }, widgets) {
  const place = updatable.get(id ?? "") ?? element("div");
  if (id) updatable.set(id, place);
  if (!place.isConnected) byId(`cell-${cell}`)?.append(place);
  const markup = data["text/html"] ?? data["image/svg+xml"];
  if (WIDGET in data) {
    place.dataset.widget = data[WIDGET].model_id;
    if (await widgets.draw(data[WIDGET].model_id, place)) return;
    place.className = "bn-slip";
    place.textContent = "This part of the lesson cannot be shown on this website.";
  } else if (markup) {
    place.innerHTML = markup;
  } else if (data["image/png"]) {
    const picture = { src: `data:image/png;base64,${data["image/png"]}`, alt: data["text/plain"] };
    place.replaceChildren(element("img", picture));
  } else {
    place.replaceChildren(element("pre", { textContent: data["text/plain"] }));
  }
}

/** @param {{cell: number, text: string}} printed */
function print({ cell, text }) {
  const place = byId(`cell-${cell}`);
  if (place?.lastChild?.nodeName !== "PRE") place?.append(element("pre"));
  place?.lastChild.append(text);
}

/** How many of `cells` should have run. Tabs are choices, so one that nobody opens costs nothing. */
function wanted() {
  if (!document.body.matches(".bn-tabs") || byId("gate")) return cells.length;
  const places = document.querySelectorAll(".bn-step:not([hidden]) .bn-output");
  return Math.max(1, ...[...places].map(({ id }) => Number(id.replace("cell-", "")) + 2));
}

function run() {
  const worker = new Worker(`${runtime}/worker.js`, { type: "module" });
  const widgets = new Widgets(
    (widget, data, buffers) => worker.postMessage({ widget, json: JSON.stringify(data), buffers }),
    loadIpycanvas(),
  );
  let [sent, ran] = [0, 0];
  let inTurn = Promise.resolve();

  // One at a time, so that a pupil's answer waits for one cell and not for them all.
  function runNext() {
    if (sent === ran && sent < wanted())
      worker.postMessage({ cell: sent - 1, code: cells[sent++] });
    byId("loading").hidden = sent === ran || Boolean(byId("failed"));
    if (sent === ran) keepForOffline();
  }

  /** @param {any} message @param {Uint8Array[]} parts */
  async function hear(message, parts) {
    const buffers = parts.map((part) => new DataView(part.buffer, part.byteOffset, part.length));
    if (message.kind === "display") await display(message, widgets);
    else if (message.kind === "print") print(message);
    else if (message.kind === "no pins") {
      const words = `The real pins could not load (${message.cause}). Check the connection.`;
      byId(`cell-${message.cell}`)?.append(slip(words));
    } else await widgets.receive(message, buffers);
  }

  worker.addEventListener("error", (error) => couldNotLoad(error.message ?? "worker.js"));
  worker.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data.json);
    if (message.kind === "failed") couldNotLoad(message.cause);
    else if (message.kind === "unfit") {
      giveUp(`This browser could not start this page (${message.cause}). Try a newer one.`);
    } else if (message.kind === "downloaded") advance(message);
    else if (message.kind === "ran") {
      Object.assign(bar, { max: wanted(), value: ++ran });
      runNext();
    } else inTurn = inTurn.then(() => hear(message, data.buffers)).catch(reportError);
  });
  const steps = new MutationObserver(runNext);
  for (const step of document.querySelectorAll(".bn-step"))
    steps.observe(step, { attributes: true });
  runNext();
}

/** The files that have begun to arrive. */
const used = new Set();

/** @param {{name: string, bytes: number}} part */
function advance({ name, bytes }) {
  if (!used.has(name)) bar.max = (bar.hasAttribute("max") ? bar.max : 0) + sizes[name];
  used.add(name);
  bar.value += bytes;
}

if (location.protocol === "file:") {
  giveUp("This page must come from a web server. It cannot run from a file on this computer.");
} else if (!globalThis.WebAssembly) {
  giveUp("This page needs WebAssembly, which this browser lacks or has turned off.");
} else {
  keepFresh();
  run();
}
