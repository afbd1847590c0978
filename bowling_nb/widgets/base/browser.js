// Small things that several widgets ask of the browser.

export const newId = () => Math.random().toString(36).slice(2);

export const prefersStillness = () => matchMedia("(prefers-reduced-motion)").matches;

/** @type {(value: number, low: number, high: number) => number} */
export const within = (value, low, high) => Math.max(low, Math.min(value, high));

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties?: object) => HTMLElementTagNameMap[Tag]} */
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Change a live region only when there is news, since every change is read aloud.
 * @param {HTMLElement} region
 * @param {string} text
 */
export function setText(region, text) {
  if (region.textContent !== text) region.textContent = text;
}

/**
 * @template T
 * @param {() => T} use Of storage, which throws where it is blocked, full or corrupt.
 * @returns {T | undefined}
 */
export function ifStorageWorks(use) {
  try {
    return use();
  } catch {}
}

/** @param {string} name @param {BlobPart[]} parts */
export function download(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A class reaches its page over plain HTTP, where there is no navigator.clipboard.
 * @param {HTMLInputElement} box
 * @returns {boolean} Whether its text was copied. If not, it is left selected.
 */
export function copy(box) {
  box.select();
  return document.execCommand("copy");
}
