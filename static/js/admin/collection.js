// A collection's page: a card's picture is changed there, and saved at once.

import { acceptPictures, say } from "./dropping.js";
import { pickPicture, post, redraw } from "./picker.js";

const shelf = document.querySelector("[data-give]");

async function give(card, picture) {
  await post(shelf.dataset.give, Object.entries({ card, picture }));
  const button = shelf.querySelector(`[data-drop="${card}"]`);
  if (button) await redraw(button, { name: button.dataset.name, picture });
}

shelf.addEventListener("click", ({ target }) => {
  const { drop: card, name } = target.closest("[data-drop]")?.dataset ?? {};
  if (card) pickPicture(name, (picture) => give(card, picture).catch((error) => say(error.message)));
});

acceptPictures({ give });
