// The pupil's page: one step at a time, behind a box that asks for a name.

import { ifStorageWorks } from "../widgets/base/browser.js";
import { nameBox, nameIn, rememberName } from "../widgets/lesson/who.js";
import { byId, settings } from "./common.js";
import { explainWords } from "./glossary.js";
import { followProgress } from "./progress.js";
import { offerReading } from "./read_aloud.js";

/** @typedef {{hold?: number | null, paused?: boolean}} Pace The last step allowed, from 1. */

const PATIENCE_MS = 6000;

const steps = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".bn-step")]);
const figures = steps.map((step) => [...step.querySelectorAll(".bn-step-figures > *")]);
/** @type {Pace} */
let pace = settings.pace ?? {};
let current = 0;

/** @param {number} wanted From 1. It is kept in the address, so that it survives a reload. */
function show(wanted) {
  const last = Math.min(pace.hold ?? steps.length, steps.length);
  const step = Math.max(1, Math.min(Math.floor(wanted) || current || 1, last));
  const title = /** @type {HTMLElement} */ (steps[step - 1].querySelector("h2"));
  if (location.hash !== `#${step}` && (current || location.hash || step > 1)) {
    history.replaceState(history.state, "", `#${step}`);
  }
  if (byId("next")) {
    const held = step === last && last < steps.length;
    byId("back").disabled = step === 1;
    byId("next").disabled = step === last;
    byId("where").textContent = held ? "Wait here for your teacher" : "";
  }
  if (step === current) return;
  bringFigures(step - 1);
  for (const [n, section] of steps.entries()) section.hidden = n + 1 !== step;
  for (const [n, tab] of document.querySelectorAll(".bn-top nav a").entries()) {
    tab.ariaCurrent = n + 1 === step ? "page" : null;
    if (n + 1 === step) tab.scrollIntoView({ block: "nearest", inline: "center" });
  }
  const game = steps[step - 1].querySelector(".bn-tabs .bowling-stage");
  if (current) /** @type {HTMLElement} */ (game ?? title).focus({ preventScroll: true });
  scrollTo(0, 0);
  current = step;
  bookmark(step);
  dispatchEvent(new Event("bowling:step"));
}

/** @param {number} [step] A class's lessons share one address, so the tab notes each one's step. */
function bookmark(step) {
  const key = `bowling_nb.v1.step.${JSON.stringify([settings.named, document.title])}`;
  if (step && settings.named) ifStorageWorks(() => sessionStorage.setItem(key, String(step)));
  return Number(ifStorageWorks(() => sessionStorage.getItem(key)));
}

/** @param {number} step From 0. It may keep the figures of the steps before, just as they are. */
function bringFigures(step) {
  let first = step;
  while (first > 0 && "keeps" in steps[first].dataset) first--;
  const place = /** @type {Element} */ (steps[step].querySelector(".bn-step-figures"));
  const shown = figures.slice(first, step + 1).flat();
  place.prepend(...shown.filter((figure) => figure.parentElement !== place));
}

/** @param {number} step It goes in the browser's history, so that Back returns from it. */
function turnTo(step) {
  history.pushState(history.state, "", `#${step}`);
  show(step);
}

/** @param {MouseEvent} click On a link that would otherwise end on the browser's error page. */
async function leaveIfReachable(click) {
  const link = /** @type {Element} */ (click.target).closest("a");
  if (!link || click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  // Not the link's own address, since asking for that may sign the pupil out.
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const answer = await fetch("/", { redirect: "manual", cache: "no-store", signal }).catch(
    () => {},
  );
  if (answer && answer.status < 500) location.assign(link.href);
  else byId("news").textContent = "Reconnecting… Try that link again in a moment.";
}

/** @param {string} hash A step's number or, in a link from another notebook, its heading. */
function stepAt(hash) {
  const names = steps.map((step) => step.querySelector("h2")?.textContent?.replaceAll(" ", "-"));
  return (
    Number(hash.slice(1) || 1) ||
    names.findIndex((name) => `#${encodeURI(name ?? "")}` === hash) + 1
  );
}

function followPace() {
  show(current || (!location.hash && bookmark()) || stepAt(location.hash));
  if (pace.paused && !byId("paused").open) byId("paused").showModal();
  if (!pace.paused) byId("paused").close();
}

/** @param {HTMLDialogElement} gate */
function askName(gate) {
  /** @type {import("../widgets/lesson/who.js").Ask | undefined} */
  let askPanel;
  const panel = new Promise((arrived) =>
    addEventListener("bowling:panel", (/** @type {any} */ { detail }) => {
      askPanel = detail;
      arrived(detail);
    }),
  );
  let wanted = false;

  /** @type {import("../widgets/lesson/who.js").Ask} */
  async function ask(request) {
    if (request.action === "start" && !askPanel) {
      // The pupil can start reading while the panel is on its way.
      rememberName(settings.scope, String(request.name));
      panel.then((later) => later(request));
    } else {
      const error = await (await panel)(request);
      if (error) return error;
    }
    wanted = false;
    gate.close();
    return "";
  }

  function open() {
    wanted = true;
    byId("name").replaceChildren(nameBox(settings.scope, ask));
    gate.showModal();
  }

  gate.addEventListener("close", () => wanted && gate.showModal());
  addEventListener("bowling:left", () => {
    show(1);
    open();
  });
  if (nameIn(settings.scope, "sessionStorage") === undefined) open();
}

for (const [id, by] of Object.entries({ back: -1, next: 1 })) {
  byId(id)?.addEventListener("click", (/** @type {MouseEvent} */ { detail }) => {
    if (detail !== 2) turnTo(current + by); // A double click turns one step.
  });
}
if (settings.home || settings.leave) {
  /** @type {HTMLElement} */ (document.querySelector(".bn-links")).onclick = leaveIfReachable;
}
if (byId("next")) {
  followProgress(steps, figures);
  if (document.documentElement.lang.startsWith("en")) steps.forEach(explainWords);
  offerReading(byId("aloud"));
}
byId("paused").addEventListener("close", followPace);
// Not `location`, which news of the pace may have put back since.
addEventListener("hashchange", ({ newURL }) => show(stepAt(new URL(newURL).hash)));
addEventListener("bowling:pace", (/** @type {any} */ { detail }) => {
  pace = detail;
  followPace();
});
followPace();
if (byId("gate")) askName(byId("gate"));
if (byId("lab")) byId("lab").href = location.pathname.replace("/voila/render/", "/lab/tree/");
