// Keeps a widget alive on a machine that is slow to open it.
//
// anywidget gives a widget's script two seconds to load. After that it still shows the widget, but
// drops every message from the kernel. This file holds every use of its private API.

/** @param {import("./link.js").Model} model */
export async function hearDespiteLateStart(model) {
  const inner = await model.widget_manager.get_model(model.get("_id"));
  try {
    await inner._handle_comm_msg({ content: { data: {} } });
  } catch {
    const ipywidgets = Object.getPrototypeOf(Object.getPrototypeOf(inner));
    inner.comm?.on_msg(ipywidgets._handle_comm_msg.bind(inner));
    inner.comm?.send({ method: "request_state" }, {});
  }
}
