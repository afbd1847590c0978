// Keeps a pupil's work in the browser. docs/formats.md gives the keys.
//
// Each visit writes only to a key of its own, so two tabs cannot overwrite each other. It hands
// the other keys' codes to the kernel, which merges them, and it then clears them away.

import { Link } from "../base/link.js";
import { nameIn, rememberName } from "./who.js";

/** @typedef {import("../base/link.js").Model} Model */

/** @param {Model} model The desk's. */
export function keepWork(model) {
  const link = new Link(model);
  const life = new AbortController();
  const desk = () => model.get("_page").data;
  /** @type {{prefix: string, key: string, pupil: string, started: number} | undefined} */
  let mine;
  let saving = true;

  function save() {
    let works = true;
    try {
      if (mine && desk().begun) localStorage.setItem(mine.key, desk().code);
    } catch {
      works = false;
    }
    if (works !== saving) link.send({ action: "saving", works });
    saving = works;
    return works;
  }

  /** @param {boolean} tidy Not for news from another tab, which would then write again. */
  async function restore(tidy) {
    const visit = mine;
    if (!visit || (!visit.pupil && nameIn(desk().shelf, "sessionStorage") !== "")) return;
    for (const [key, code] of stored(visit.prefix)) {
      if (key === visit.key || !(await link.send({ action: "restore", code }))) continue;
      const merged = visit === mine && save();
      if (tidy && merged && localStorage.getItem(key) === code) localStorage.removeItem(key);
    }
  }

  function follow() {
    const { shelf, lesson, pupil, started, fixed, begun } = desk();
    const before = mine;
    if (!mine || pupil !== mine.pupil) {
      const prefix = `bowling_nb.v1.work.${JSON.stringify([shelf, lesson, pupil.toLowerCase()])}.`;
      mine = { prefix, key: prefix + Math.random().toString(36).slice(2), pupil, started };
      restore(true);
    }
    if (!fixed && (pupil || begun)) rememberName(shelf, pupil);
    const moved = before && before !== mine && (!before.pupil || before.started === started);
    if (save() && moved && begun) localStorage.removeItem(before.key);
    mine.started = started;
  }

  const name = nameIn(desk().shelf, "sessionStorage");
  link.send({ action: "hello" });
  if (name && !desk().pupil && !desk().fixed) link.send({ action: "start", name });
  model.on("change:_page", follow);
  follow();
  const options = { signal: life.signal };
  addEventListener(
    "storage",
    (e) => e.newValue && mine && e.key?.startsWith(mine.prefix) && restore(false),
    options,
  );
  addEventListener("bowling:nameless", () => restore(true), options);
  return () => {
    life.abort();
    link.close();
  };
}

/**
 * @param {string} prefix
 * @returns {[string, string][]}
 */
function stored(prefix) {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
