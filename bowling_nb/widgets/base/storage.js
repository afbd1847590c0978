// JSON in localStorage. What is stored must open in every later release: see docs/formats.md.

import { ifStorageWorks } from "./browser.js";

const PREFIX = "bowling_nb.v1";

/** @type {Map<string, unknown>} What the browser refused to store, kept for this visit. */
const unstored = new Map();

/**
 * @param {string} key
 * @returns {any} Undefined where storage is blocked, empty or corrupt.
 */
export function read(key) {
  const stored = () => JSON.parse(localStorage.getItem(`${PREFIX}.${key}`) ?? "");
  return unstored.get(key) ?? ifStorageWorks(stored);
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast this visit.
 */
export function write(key, value) {
  try {
    localStorage.setItem(`${PREFIX}.${key}`, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
  return !unstored.has(key);
}

/** @param {string} key */
export function remove(key) {
  unstored.delete(key);
  ifStorageWorks(() => localStorage.removeItem(`${PREFIX}.${key}`));
}

/**
 * @param {string} start
 * @returns {[string, any][]} Each key that starts so, with its value.
 */
export function entries(start) {
  const keys = new Set(unstored.keys());
  for (const key of ifStorageWorks(() => Object.keys(localStorage)) ?? []) {
    if (key.startsWith(`${PREFIX}.`)) keys.add(key.slice(PREFIX.length + 1));
  }
  return [...keys].filter((key) => key.startsWith(start)).map((key) => [key, read(key)]);
}

/** @returns {boolean} Has the browser stored all that it was given? */
export function isSaving() {
  return unstored.size === 0;
}
