// Asks the coach for a hint or the notebook, and points at the move that it suggests.

import { showNotice } from "../tables/dialogs.js";
import { request } from "../live/live.js";
import { readNow } from "../accessibility/voice.js";

const byId = (id) => document.getElementById(id);
const [dialog, words] = ["coach-says", "coach-words"].map(byId);
const version = () => byId("metadata").dataset.version;

let answered = null; // which button's answer is on show, and for which version
let suggested = null;

async function ask(button) {
  const asked = { id: button.id, version: version() };
  const { status, html } = await request(button.dataset.ask);
  if (!byId(asked.id)) return dialog.close(); // the turn has passed, or the hand is covered
  if (asked.version !== version()) return ask(byId(asked.id));
  if (status !== 200) {
    dialog.close();
    return showNotice(byId("notice").dataset.failed);
  }
  const scrolled = dialog.open ? words.scrollTop : 0;
  words.innerHTML = html;
  answered = asked;
  const move = words.querySelector("[data-suggest]")?.dataset.suggest;
  if (move) suggested = { version: asked.version, ...JSON.parse(move) };
  if (move) readNow(...words.querySelectorAll(".hint h2, .hint > p"));
  if (!dialog.open) dialog.showModal();
  words.scrollTop = scrolled;
  point();
}

function isSuggested({ dataset }) {
  if (suggested?.version !== version()) return false;
  if (dataset.target) return Number(dataset.target) === suggested.target && !suggested.spurned;
  return Object.entries(JSON.parse(dataset.move)).every(([key, value]) => suggested[key] === value);
}

function point() {
  for (const button of document.querySelectorAll("[data-move], [data-target], .suggested")) {
    const playable = button.matches("[data-move], [data-target]");
    button.classList.toggle("suggested", playable && isSuggested(button));
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-ask]");
  if (button) ask(button);
  const card = target.closest("[data-move]");
  if (!card || !suggested) return;
  suggested.spurned = !isSuggested(card); // the player to ask only goes with the card
  point();
});

dialog.addEventListener("close", () => {
  words.replaceChildren();
  if (answered?.id !== "hint") return;
  const button = document.querySelector("[data-move].suggested");
  button?.scrollIntoView({ block: "nearest" });
  button?.focus();
});

document.addEventListener("live:updated", () => {
  if (suggested) point();
  if (!dialog.open) return;
  const button = byId(answered.id);
  if (!button) dialog.close();
  else if (answered.version !== version()) {
    answered.version = version();
    ask(button);
  }
});
