// Best scores and saved games in localStorage, and the game code's copy button.
// What is stored must open in every later release: docs/formats.md gives the layout.

/** @typedef {{game: string, turn: number, code: string, summary: string, finished: boolean}} Saved */

const PREFIX = "bowling_nb.v1";
const GAMES_KEPT = 3;

/** @type {Map<string, unknown>} What the browser refused to store, kept for this visit. */
const unstored = new Map();

/**
 * @param {string} key
 * @returns {any} Undefined where storage is blocked, empty or corrupt.
 */
function read(key) {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(`${PREFIX}.${key}`) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function write(key, value) {
  try {
    localStorage.setItem(`${PREFIX}.${key}`, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

/**
 * @param {string} kind
 * @returns {Saved[]} Newest first.
 */
function savedGames(kind) {
  const saved = read(`games.${kind}`);
  if (!Array.isArray(saved)) return [];
  return saved.filter((one) => typeof one?.code === "string" && typeof one.summary === "string");
}

/** @param {Record<string, any>} data A page's data, as GameStage._keeping gives it. */
function save({ turn, keep: { kind, game, code, summary, finished, started } }) {
  const saved = savedGames(kind);
  // A notebook that was saved with its widgets' state reopens on an earlier turn.
  if (!started || saved.some((one) => one.game === game && one.turn > turn)) return;
  const others = saved.filter((one) => one.game !== game && one.code !== code);
  write(`games.${kind}`, [{ game, turn, code, summary, finished }, ...others].slice(0, GAMES_KEPT));
}

/**
 * @param {Record<string, any>} keep
 * @returns {{score: number, game: string} | undefined} The best score, counting this game's.
 */
function settleBest({ kind, contest, game, score }) {
  const key = `best.${kind}.${contest}`;
  const stored = read(key);
  const best = Number.isInteger(stored?.score) && stored.score <= 300 ? stored : undefined;
  if (!Number.isInteger(score) || (best && best.score >= score)) return best;
  write(key, { score, game });
  return { score, game };
}

/** @param {Saved} saved */
function offer({ code, summary, finished }) {
  const button = document.createElement("button");
  button.type = "button";
  button.dataset.action = "open";
  button.value = code;
  button.textContent = `${finished ? "Reopen" : "Resume"}: ${summary}`;
  return button;
}

/** @param {import("../base/panel.js").PanelView} view A view of a GameStage. */
export function attachKeeper(view) {
  const [bestScore, offers, code, copy] = [
    ".bn-best",
    ".bn-saved",
    "[data-code]",
    "[data-copy]",
  ].map((selector) => view.find(selector));
  // Save at once, without waiting for the roll to be shown.
  view.model.on("change:_page", () => save(view.model.get("_page").data));

  view.listen(view.root, "page", () => {
    const { keep } = view.page.data;
    if (view.page === view.model.get("_page")) save(view.page.data);
    const best = settleBest(keep);
    const isNew = best?.game === keep.game;
    const words = best ? `${isNew ? "New best" : "Best"}: ${best.score}` : "No best score yet";
    const warning = unstored.size ? " This browser is not saving: copy the game code." : "";
    bestScore.textContent = `${words} (${keep.terms}).${warning}`;
    bestScore.dataset.new = isNew;

    const hadFocus = offers.contains(document.activeElement);
    offers.replaceChildren(...(keep.started ? [] : savedGames(keep.kind).map(offer)));
    if (hadFocus) view.find(".bowling-stage").focus({ preventScroll: true });
    code.value = keep.code;
    copy.textContent = "Copy code";
  });

  view.listen(copy, "click", async () => {
    code.select();
    try {
      await navigator.clipboard.writeText(code.value);
      copy.textContent = "Copied";
    } catch {
      // A school's hub on plain HTTP has no clipboard API.
      copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    }
  });
}
