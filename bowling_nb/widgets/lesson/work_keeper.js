// Keeps a pupil's work in the browser. docs/formats.md gives the keys.
//
// Each visit writes only to a key of its own, so two tabs cannot overwrite each other. It hands
// the other keys' codes to the kernel, which merges them, and it then clears them away.

import { newId } from "../base/browser.js";
import { Link } from "../base/link.js";
import { nameIn, rememberName } from "./who.js";

const PREFIX = "bowling_nb.v1.work.";
const RETRY_MS = 4000;

/** @typedef {import("../base/link.js").Model} Model */

/** @param {Model} model The panel's. */
export function keepWork(model) {
  const link = new Link(model);
  const life = new AbortController();
  const panel = () => model.get("_page").data;
  /** @type {{prefix: string, key: string, pupil: string, started: number} | undefined} */
  let mine;
  let saving = true;
  let lasting = false;
  let unmerged = false; // A copy here was refused for now.

  function save() {
    let works = true;
    try {
      if (mine && panel().begun) localStorage.setItem(mine.key, panel().code);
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
    if (!visit || (!visit.pupil && nameIn(panel().scope, "sessionStorage") !== "")) return;
    for (const [key, code] of copiesOf(panel(), visit.pupil)) {
      if (key === visit.key) continue;
      const { error, later } = await link.ask({ action: "restore", code });
      unmerged ||= Boolean(later);
      const merged = !error && visit === mine && save();
      if (tidy && merged && localStorage.getItem(key) === code) localStorage.removeItem(key);
    }
    if (tidy) link.send({ action: "restored", name: visit.pupil });
  }

  function follow() {
    const { scope, lesson, pupil, started, fixed, begun, stored } = panel();
    const before = mine;
    if (!mine || pupil !== mine.pupil) {
      const prefix = `${PREFIX}${JSON.stringify([scope, lesson, pupil.toLowerCase()])}.`;
      mine = { prefix, key: prefix + newId(), pupil, started };
      restore(true);
    }
    if (!fixed && (pupil || begun)) rememberName(scope, pupil);
    // With no store behind it this is the only copy, which a browser may otherwise clear away.
    if (begun && !stored && !lasting) navigator.storage?.persist?.().catch(() => {});
    lasting ||= begun && !stored;
    const moved = before && before !== mine && (!before.pupil || before.started === started);
    if (save() && moved && begun) localStorage.removeItem(before.key);
    mine.started = started;
  }

  const name = nameIn(panel().scope, "sessionStorage");
  link.send({ action: "hello" });
  if (name && !panel().pupil && !panel().fixed) link.send({ action: "start", name });
  model.on("change:_page", follow);
  follow();
  const options = { signal: life.signal };
  addEventListener(
    "storage",
    (e) => e.newValue && mine && e.key?.startsWith(mine.prefix) && restore(false),
    options,
  );
  let heard = "";
  addEventListener(
    "bowling:pace",
    (/** @type {any} */ { detail: { news = "" } }) => {
      if (news !== heard) link.send({ action: "news" });
      heard = news;
    },
    options,
  );
  addEventListener("bowling:nameless", () => restore(true), options);
  // The store catches up as soon as it can, even if the pupil does nothing more.
  const timer = setInterval(() => {
    if (link.waitingFor) return;
    if (panel().trouble) link.send({ action: "hello" });
    if (!unmerged) return;
    unmerged = false;
    restore(true);
  }, RETRY_MS);
  return () => {
    clearInterval(timer);
    life.abort();
    link.close();
  };
}

/** @param {string} name What two spellings of it share, as `name_key` in work.py. */
function loosely(name) {
  const alike = name
    .normalize("NFC")
    .toLowerCase()
    .replace(/[‘’ʼ´`]/g, "'");
  return alike
    .replace(/ı|i\u0307/g, "i")
    .replace(/\s+/g, " ")
    .trim();
}

/**
 * The codes of a pupil's work in this browser: under their own spelling, or else one like it.
 * @param {{scope: string, lesson: string}} panel
 * @param {string} pupil
 * @returns {[string, string][]} By key.
 */
export function copiesOf({ scope, lesson }, pupil) {
  const start = `${PREFIX}${JSON.stringify([scope, lesson]).slice(0, -1)},`;
  try {
    const all = Object.entries(localStorage).filter(([key]) => key.startsWith(start));
    /** @param {string} key @returns {string} */
    const nameOf = (key) => JSON.parse(key.slice(start.length, key.lastIndexOf("].")));
    const own = all.filter(([key]) => nameOf(key) === pupil.toLowerCase());
    return own.length ? own : all.filter(([key]) => loosely(nameOf(key)) === loosely(pupil));
  } catch {
    return [];
  }
}
