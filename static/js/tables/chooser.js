// The second tap of a move: the panel that offers the players whom a card may be played at.

import { readNow } from "../accessibility/voice.js";

const byId = (id) => document.getElementById(id);

// A card's <template> holds its question. With no card, it closes.
// `again` is for a card that was swapped while the panel was open.
export function offerTargets(card, { again = false } = {}) {
  const targets = card?.dataset.targets.split(" ") ?? [];
  for (const button of document.querySelectorAll("[data-target]")) {
    button.hidden = !targets.includes(button.dataset.target);
  }
  const chooser = byId("chooser");
  if (chooser) chooser.hidden = !card;
  if (!card) return;

  card.classList.add("chosen");
  const copy = Object.assign(document.createElement("span"), { className: card.className, lang: card.lang });
  copy.append(...card.cloneNode(true).childNodes);
  byId("chooser-card").replaceChildren(copy);
  byId("chooser-question").replaceChildren(card.querySelector("template").content.cloneNode(true));
  if (again) return;
  readNow(byId("chooser-question"));
  const first = chooser.querySelector(".suggested[data-target]:not([hidden])") ?? chooser.querySelector("[data-target]:not([hidden])");
  first.focus({ preventScroll: true });
}
