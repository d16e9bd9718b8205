// The keyboard at a table: arrows within a `data-arrows` group, and asking to hear the cards.

import { request } from "./live.js";
import { tell } from "./narrator.js";
import { hush } from "./voice.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

const answer = document.getElementById("answer");

// The nearest row that way, and in it the nearest button.
function nextInColumn(buttons, from, way) {
  const here = from.getBoundingClientRect();
  const distances = buttons.map((button) => {
    const { top, left } = button.getBoundingClientRect();
    const down = (top - here.top) * way;
    return down > here.height / 2 ? down * 100 + Math.abs(left - here.left) : Infinity;
  });
  const least = Math.min(...distances);
  return least < Infinity ? buttons[distances.indexOf(least)] : null;
}

function step(group, from, key) {
  const buttons = [...group.querySelectorAll("button")].filter((button) => button.offsetParent);
  if (!buttons.includes(from)) return buttons[0];
  if (key === "ArrowUp" || key === "ArrowDown") return nextInColumn(buttons, from, STEPS[key]);
  return buttons[buttons.indexOf(from) + STEPS[key]];
}

async function hear(button) {
  const { status, html } = await request(button.dataset.hear);
  if (status === 200) answer.innerHTML = html;
  else answer.textContent = document.getElementById("notice").dataset.failed;
  hush();
  tell(answer);
  if (!answer.parentElement.matches(":focus-within")) answer.replaceChildren();
}

document.addEventListener("keydown", (event) => {
  const { target, key, code, altKey, ctrlKey, metaKey } = event;
  if (ctrlKey || metaKey) return;
  // By its place, since Alt changes a key's letter on a Mac. C and T are the same on AZERTY.
  const asked = altKey && document.querySelector(`[aria-keyshortcuts="Alt+${code.replace("Key", "")}"]`);
  const group = !altKey && key in STEPS && target.closest("[data-arrows]");
  const next = group && step(group, target, key);
  if (!asked && !next) return;
  event.preventDefault();
  if (asked) hear(asked);
  else next.focus();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-hear]");
  if (button) hear(button);
});
document.addEventListener("focusout", () => answer?.replaceChildren());
