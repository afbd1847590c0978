// The real lane's view: two taps, the swipe, and the stars of the challenges.

import { read, write } from "../base/storage.js";
import { gameWidget } from "./game_stage.js";
import { Swiper } from "./swipe.js";
import { Bowler } from "./two_taps.js";

/** @typedef {import("../base/panel.js").PanelView} PanelView */

const MOST_STARS = 3;

/** @param {string} id */
function starsWon(id) {
  const stars = read("challenges")?.[id];
  return Number.isInteger(stars) && stars >= 0 && stars <= MOST_STARS ? stars : 0;
}

/** @param {PanelView} view Its win is stored at once, since the player may not wait for the pins. */
function keepStars(view) {
  const { won } = view.latest;
  if (won?.stars > starsWon(won?.id))
    write("challenges", { ...read("challenges"), [won.id]: won.stars });
}

/** @param {PanelView} view */
function showStars(view) {
  let all = 0;
  for (const place of view.findAll("[data-stars]")) {
    const stars = starsWon(place.dataset.stars);
    place.textContent = "★".repeat(stars).padEnd(MOST_STARS, "☆");
    all += stars;
  }
  for (const total of view.findAll("[data-all-stars]")) total.textContent = all || "";
}

/** @param {HTMLAnchorElement} link */
function pointAtLesson(link) {
  const { lesson, beside } = link.dataset;
  // A page has its own address for each lesson that it offers. A notebook may have them beside it.
  const offered = document.querySelector(`.bn-prose a[href*="${lesson}"]`)?.getAttribute("href");
  const isPage = document.body.matches(".bn-page");
  const address = isPage ? offered : beside;
  // A class gives a pupil one tab at a time.
  if (address) Object.assign(link, { href: address, target: isPage ? "" : "_blank" });
}

export default gameWidget((view) => {
  new Swiper(view, new Bowler(view));
  // Whoever plays by keys needs the sliders that a swipe does without.
  const game = view.find(".bn-game");
  for (const part of view.findAll(".bowling-stage, .bn-tools")) {
    view.listen(part, "keydown", ({ key, target }) => {
      if (key !== "Escape" && !target.matches("input")) game.classList.add("bn-by-keys");
    });
  }
  view.model.on("change:_page", () => keepStars(view));
  view.on("page", () => {
    keepStars(view);
    showStars(view);
    view.findAll("[data-lesson]").forEach(pointAtLesson);
  });
});
