// What a browser keeps of a game: the latest games, the best scores and the settings last chosen.

import { copy, element } from "../base/browser.js";
import { isSaving, read, write } from "../base/storage.js";

/** @typedef {{game: string, turn: number, code: string, summary: string, finished: boolean, habits?: object, at?: number}} Saved */
/** @typedef {{words: string, fits: (saved: Saved) => boolean, turn?: number}} Offer A game to resume. `turn` is that of the action that left it. */
/** @typedef {import("../base/stage.js").StageView} StageView */

const GAMES_KEPT = 3; // Of the latest unfinished games, of the longest, and of finished ones.
/** @type {Intl.DateTimeFormatOptions} */
const WHEN = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };

/**
 * @param {string} kind
 * @returns {Saved[]} Newest first.
 */
function savedGames(kind) {
  const saved = read(`games.${kind}`);
  if (!Array.isArray(saved)) return [];
  return saved.filter((one) => typeof one?.code === "string" && typeof one.summary === "string");
}

/**
 * @param {Record<string, any>} keep
 * @returns {{score: number, game: string} | undefined}
 */
function bestScore({ kind, contest }) {
  const stored = read(`best.${kind}.${contest}`);
  return Number.isInteger(stored?.score) && stored.score <= 300 ? stored : undefined;
}

/** @param {Record<string, any>} data A page's data, with what GameStage._for_keeper gives. */
function save({ turn, keep }) {
  const { kind, game, code, cameAs, summary, finished, habits, score } = keep;
  if (Number.isInteger(score) && score > (bestScore(keep)?.score ?? -1)) {
    write(`best.${kind}.${keep.contest}`, { score, game });
  }
  if (Number.isInteger(score) && keep.nextSettings) {
    write(`settings.${kind}`, { ...keep.nextSettings, ...read(`settings.${kind}`) });
  }
  const saved = savedGames(kind);
  // A notebook that was saved with its widgets' state reopens on an earlier turn.
  if (!keep.played || saved.some((one) => one.game === game && one.turn > turn)) return;
  const others = saved.filter((one) => one.game !== game && ![code, cameAs].includes(one.code));
  const all = [{ game, turn, code, summary, finished, habits, at: Date.now() }, ...others];
  const alike = all.filter((one) => one.finished === finished);
  // A code grows with its game, and a few false starts must not push out a long match.
  const longest = finished ? [] : [...alike].sort((a, b) => b.code.length - a.code.length);
  const stale = alike
    .slice(GAMES_KEPT)
    .filter((one) => !longest.slice(0, GAMES_KEPT).includes(one));
  write(
    `games.${kind}`,
    all.filter((one) => !stale.includes(one)),
  );
}

/**
 * @param {Saved} saved
 * @param {string} label
 */
function opener({ code, habits = {} }, label) {
  const button = element("button", { type: "button", textContent: label, value: code });
  Object.assign(button.dataset, { action: "open", details: JSON.stringify(habits) });
  return button;
}

/**
 * @param {Saved} saved
 * @param {number} place In the list. It tells apart games that have got equally far.
 */
function listed(saved, place) {
  const { at, finished, summary } = saved;
  const day = at ? `, ${new Date(at).toLocaleString([], WHEN)}` : "";
  return opener(saved, `${place + 1}. ${finished ? "Reopen" : "Resume"}: ${summary}${day}`);
}

/** @param {StageView} view */
function showBest(view) {
  const { keep } = view.page.data;
  const best = bestScore(keep);
  const isNew = best?.game === keep.game;
  const words = best ? `${isNew ? "New best" : "Best"}: ${best.score}` : "";
  const warning = isSaving() ? "" : " This browser is not saving: copy the game code.";
  view.find(".bn-best").textContent = `${words || "No best score yet"} (${keep.terms}).${warning}`;
  const record = view.find(".bn-record");
  record.textContent = isSaving() ? (keep.aside ? "" : words) : "Not saving";
  record.dataset.new = isNew && !keep.aside;
}

/**
 * @param {StageView} view
 * @param {Offer} [offered]
 */
function showSaved(view, offered) {
  const { keep } = view.page.data;
  const saved = savedGames(keep.kind);
  const [list, offer] = [view.find(".bn-saved"), view.find(".bn-offer")];
  const hadFocus = [list, offer].some((part) => part.contains(document.activeElement));
  list.replaceChildren(...(keep.started ? [] : saved.map(listed)));
  const waiting = offered && !keep.aside && saved.find(offered.fits);
  offer.hidden = !waiting;
  offer.replaceChildren();
  if (waiting) {
    const resume = Object.assign(opener(waiting, "Resume"), { className: "bn-main" });
    const textContent = keep.started ? "Keep this one" : "Start afresh";
    const decline = element("button", { type: "button", textContent });
    offer.append(`${offered.words}: ${waiting.summary}.`, resume, decline);
  }
  if (hadFocus) view.focus();
  view.root.dataset.firstVisit = String(!saved.length && !keep.started);
  view.find("[data-code]").value = keep.code;
  for (const button of view.findAll("[data-copy]")) button.textContent = "Copy code";
}

/** @param {StageView} view */
function keepSettings(view) {
  const { kind, settings, recall } = view.latest.keep;
  const key = `settings.${kind}`;
  const values = read(key);
  if (values && recall.length) view.act("recall", { values });
  view.on("change", ({ target }) => {
    if (!settings.includes(target.name)) return;
    const value = target.type === "checkbox" ? target.checked : target.value;
    write(key, { ...read(key), [target.name]: value });
  });
}

/** @param {StageView} view A view of a GameStage. */
export function attachKeeper(view) {
  if (view.latest.fixed) return;
  let { keep: before } = view.latest;
  /** @type {Offer | undefined} */
  let offered = {
    words: "A game is waiting",
    fits: (one) => !one.finished && !view.latest.keep.started,
  };
  const withdraw = () => {
    offered = undefined;
    showSaved(view);
  };
  view.on("acted", ({ detail: action }) => {
    if (offered && action !== "recall" && offered.turn !== view.latest.turn) withdraw();
  });
  view.listen(view.find(".bn-offer"), "click", ({ target }) => {
    if (target.matches("button:not([data-action])")) withdraw();
  });
  // Save at once, without waiting for the roll to be shown: the player may not wait either.
  const saveLatest = () => {
    const { keep, turn } = view.latest;
    const { game, code, started, finished } = before;
    if (game !== keep.game && code !== keep.code && started && !finished) {
      const fits = (/** @type {Saved} */ one) => one.code === code;
      offered = { words: "Your last game is kept", fits, turn };
    }
    before = keep;
    save(view.latest);
  };
  view.model.on("change:_page", saveLatest);
  view.on("page", () => {
    saveLatest();
    showBest(view);
    showSaved(view, offered);
  });
  // A tab that plays on from this game's position saves its own in that place.
  view.listen(window, "storage", ({ key, oldValue, newValue }) => {
    const { kind, code } = view.latest.keep;
    if (!view.shown || !key?.endsWith(`games.${kind}`)) return;
    if (oldValue?.includes(code) && !newValue?.includes(code)) {
      const game = savedGames(kind)[0]?.game;
      offered = { words: "Another tab has played on", fits: (one) => one.game === game };
    }
    if (offered) showSaved(view, offered);
  });
  view.on("click", ({ target }) => {
    if (!("copy" in target.dataset)) return;
    const copied = copy(target.parentElement.querySelector("input"));
    target.textContent = copied ? "Copied" : "Press Ctrl+C";
  });
  keepSettings(view);
}
