// Draws a served page's widgets in their places, once all their states have come from the kernel.
//
// Voila's front end is 5 MB in 80 files, so a page loads it only for an output that is not ours.

import { config, isLoading, until, xsrf } from "./common.js";
import { KernelLine } from "./kernel_line.js";
import { Widgets } from "./models.js";

/** @typedef {(id: string, place: HTMLElement) => unknown} Draw */

const page = /** @type {any} */ (window);
const doubt = () => dispatchEvent(new Event("bowling:silence"));

/** @param {{header: any, content: any}} message A kernel that restarts has lost its widgets. */
function watchForRestart({ header, content }) {
  if (header.msg_type === "shutdown_reply" || /start|dead/.test(content.execution_state)) doubt();
}

/** @returns {Promise<Draw>} Voila's own renderer gives up for good on a state that is 2 s late. */
async function byVoila() {
  await until(() => page.jupyterapp?.widgetManager?.kernel);
  const manager = page.jupyterapp.widgetManager;
  page.kernelLine = manager.kernel;
  manager.kernel.connectionStatusChanged.connect(doubt);
  manager.kernel.iopubMessage.connect((/** @type {unknown} */ _, /** @type {any} */ message) =>
    watchForRestart(message),
  );
  await until(() => manager.restoredStatus);
  return async (id, place) => {
    const { luminoWidget } = await manager.create_view(await manager.get_model(id));
    luminoWidget.constructor.attach(luminoWidget, place);
  };
}

/** @returns {Promise<Draw>} */
function byOurselves() {
  const { baseUrl, wsUrl, kernelId } = config();
  const server = wsUrl || `${location.origin.replace("http", "ws")}${baseUrl}`;
  addEventListener("pagehide", () => {
    const address = `${baseUrl}voila/api/shutdown/${kernelId}`;
    navigator.sendBeacon(address, new URLSearchParams({ _xsrf: xsrf() }));
  });
  const widgets = new Widgets(
    (comm_id, data, buffers) => widgets.kernel.send("comm_msg", { comm_id, data }, buffers),
    page.ipycanvas,
  );
  let [inTurn, lines] = [Promise.resolve(), 0];
  return new Promise((restored) => {
    widgets.kernel = new KernelLine(`${server}api/kernels/${kernelId}/channels`, {
      opened() {
        const asking = { comm_id: `states-${++lines}`, data: { method: "request_states" } };
        widgets.kernel.send("comm_open", { ...asking, target_name: "jupyter.widget.control" });
        widgets.kernel.send("comm_msg", asking);
      },
      closed: doubt,
      heard({ header, content, buffers }) {
        watchForRestart({ header, content });
        const { comm_id: id, data } = content;
        const receive = async () => {
          await widgets.receive({ kind: header.msg_type, id, data }, buffers);
          if (data.states) restored((widget, place) => widgets.draw(widget, place));
        };
        if (id) inTurn = inTurn.then(receive).catch(reportError);
      },
    });
    page.kernelLine = widgets.kernel;
  });
}

// A class server opens the line only to a page that has ended.
await until(() => !isLoading());
const draw = await (page.ipycanvas ? byOurselves() : byVoila());
for (const place of document.querySelectorAll("[data-widget]")) {
  draw(place.getAttribute("data-widget") ?? "", /** @type {HTMLElement} */ (place));
}
