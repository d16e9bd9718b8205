// Reads out the hand or the table on request, and the hand when a shared device changes player.

import { request } from "../live/live.js";
import { tell } from "../accessibility/narrator.js";
import { hush } from "../accessibility/voice.js";

const answer = document.getElementById("answer");
const buttonFor = (letter) => document.querySelector(`[aria-keyshortcuts="Alt+${letter}"]`);
const isCovered = () => Boolean(document.getElementById("uncover"));

let covered = isCovered();

async function hear(button, { aloud = true } = {}) {
  const { status, html } = await request(button.dataset.hear);
  if (status === 200) answer.innerHTML = html;
  else answer.textContent = document.getElementById("notice").dataset.failed;
  if (aloud) hush();
  tell(answer, { aloud });
  if (!answer.parentElement.matches(":focus-within")) answer.replaceChildren();
}

document.addEventListener("keydown", (event) => {
  const { code, altKey, ctrlKey, metaKey } = event;
  // By key code, since Alt changes a key's letter on a Mac. C and T are the same on AZERTY.
  const button = altKey && !ctrlKey && !metaKey && buttonFor(code.replace("Key", ""));
  if (!button) return;
  event.preventDefault();
  hear(button);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-hear]");
  if (button) hear(button);
});
document.addEventListener("focusout", () => answer?.replaceChildren());

// Not aloud: the other players are sitting beside.
document.addEventListener("live:updated", () => {
  if (covered && !isCovered() && document.querySelector(".my-turn")) hear(buttonFor("C"), { aloud: false });
  covered = isCovered();
});
