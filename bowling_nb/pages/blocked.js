// Tells the teacher of whatever a cell's output asked another host for, and the page refused.

import { byId } from "./common.js";

const note = byId("problems");
const told = new Set();

/** @param {string} address */
function tell(address) {
  if (told.has(address) || !address.startsWith("http")) return;
  told.add(address);
  const words = `A cell’s output uses ${address}, but the page fetches nothing from other websites.`;
  note.querySelector("ul")?.appendChild(document.createElement("li")).append(words);
  note.hidden = false;
}

document.addEventListener("securitypolicyviolation", ({ blockedURI }) => tell(blockedURI));
