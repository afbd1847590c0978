// What the page's scripts share: its elements, what the server wrote into it, and waiting.

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);
export const isLoading = () => document.readyState === "loading";
export const settings = JSON.parse(document.body.dataset.settings ?? "{}");
/** Voila's, which comes only once the kernel has started. */
export const config = () => JSON.parse(byId("jupyter-config-data")?.textContent || "{}");
export const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "";

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}

/** @param {() => unknown} isSo */
export async function until(isSo) {
  while (!isSo()) await pause(25);
}
