// Fills #next-game, which an unhurried table has, while that table waits for someone else.

import { tell } from "../accessibility/narrator.js";
import { request } from "../live/live.js";

const ASK_EVERY = 15_000;

const shown = new WeakMap();
const place = () => document.querySelector("#next-game[data-url]");

async function fill(element) {
  if (!element || document.hidden) return;
  if (!shown.has(element)) shown.set(element, "");
  const { status, html } = await request(element.dataset.url);
  if (status !== 200 || html === shown.get(element)) return;
  shown.set(element, html);
  element.innerHTML = html.trim();
  const news = element.querySelector(".listing-text");
  if (news && element.isConnected) tell(news, { aloud: false });
}

document.addEventListener("live:updated", () => shown.has(place()) || fill(place()));
document.addEventListener("visibilitychange", () => fill(place()));
setInterval(() => fill(place()), ASK_EVERY);
fill(place());
