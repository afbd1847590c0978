// Draws each widget in its place, once all their states have come from the kernel.
//
// Voila's own renderer looks for a state for two seconds, and on a slow computer can then give up
// for good with "model not found".

const page = /** @type {any} */ (window);
while (!page.jupyterapp?.widgetManager?.restoredStatus) {
  await new Promise((wake) => setTimeout(wake, 25));
}
const manager = page.jupyterapp.widgetManager;
for (const place of document.querySelectorAll("[data-widget]")) {
  manager.get_model(place.getAttribute("data-widget")).then(async (/** @type {any} */ model) => {
    const { luminoWidget } = await manager.create_view(model);
    luminoWidget.constructor.attach(luminoWidget, place);
  });
}

export {};
