// Turns taps into moves. The server marks what can be tapped, so no rule of any game is here:
// `data-move` is a move, and `data-targets` the seats among which one is still to be chosen.

import { catchUp, request, swap } from "../live/live.js";
import { isOpen, send } from "../live/socket.js";
import { offerTargets } from "./chooser.js";
import { showNotice } from "./dialogs.js";
import { hush } from "../accessibility/voice.js";

// The server answers faster than a finger lifts, so the second half of a double tap would land
// on a new position, where the version no longer protects it.
const DOUBLE_TAP = 450;
const NEW_COVER = 800;

const byId = (id) => document.getElementById(id);
const version = () => Number(byId("metadata").dataset.version);

let chosen = null; // the card that waits for a target
let unacknowledged = null;
let posting = false;
let cover = { seat: byId("uncover")?.value, since: -Infinity };
let lastTap = { at: -Infinity };

function choose(card, options) {
  chosen?.classList.remove("chosen");
  chosen = card;
  offerTargets(card, options);
}

function play(card, target) {
  const move = JSON.parse(card.dataset.move);
  if (target !== undefined) move.target = Number(target);
  choose(null);
  hush(); // whoever moves has heard enough
  card.classList.add("chosen");
  card.focus({ preventScroll: true });
  unacknowledged = { version: version(), move: JSON.stringify(move) };
  document.body.classList.add("sending");
  deliver();
}

// Sent again until a receipt comes. Its version keeps it from being played twice.
async function deliver() {
  if (!unacknowledged) return;
  if (isOpen()) return send(unacknowledged);
  if (posting) return;
  posting = true;
  const { status, html } = await request(byId("live").dataset.moveUrl, unacknowledged);
  posting = false;
  if (status !== 200) return isOpen() && deliver(); // a socket has opened meanwhile
  swap(html);
  catchUp();
}

function readReceipt() {
  const receipt = byId("receipt");
  const refusal = receipt.textContent.trim();
  const answered = Number(receipt.dataset.version);
  receipt.replaceChildren();
  delete receipt.dataset.version;
  if (refusal) showNotice(refusal);
  if (answered !== unacknowledged?.version) return;
  unacknowledged = null;
  document.body.classList.remove("sending");
  if (refusal) document.querySelector("[data-move].chosen")?.classList.remove("chosen");
  // The news of the move is only a hint, and may have been lost.
  setTimeout(() => version() <= answered && catchUp(), refusal ? 0 : 700);
}

function tap(button) {
  if (button.dataset.target) return chosen && play(chosen, button.dataset.target);
  const { targets, confirm } = button.dataset;
  if (targets === undefined) return play(button);
  const opponents = byId("chooser").querySelectorAll("[data-target]").length;
  if (opponents === 1 && confirm === undefined) return play(button, targets);
  choose(button);
}

function isEcho({ timeStamp, clientX, clientY, detail }) {
  const near = Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < 24;
  return detail > 0 && near && timeStamp - lastTap.at < DOUBLE_TAP;
}

// A finger on its way down must not uncover the hand of a player whose name has only just come up.
function isHasty({ target, timeStamp, detail }) {
  return detail > 0 && target.closest("#uncover") && timeStamp - cover.since < NEW_COVER;
}

// Or an echo would select words, and take the focus from what the first tap opened.
document.addEventListener("mousedown", (event) => isEcho(event) && event.preventDefault());

// In the capture phase, so that a double tap's echo opens no card and closes no dialog either.
document.addEventListener("click", (event) => {
  if (isEcho(event) || isHasty(event)) {
    event.preventDefault();
    return event.stopPropagation();
  }
  const button = event.target.closest("[data-move], [data-target]");
  if (event.isTrusted && (button || event.target.closest("[hx-post], [data-question], #quiz button"))) {
    lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  }
  if (button) {
    if (!unacknowledged) tap(button);
  } else if (chosen && (event.target.id === "chooser-cancel" || !event.target.closest("#chooser"))) {
    const card = chosen;
    choose(null);
    card.focus({ preventScroll: true });
  }
}, { capture: true });

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && chosen) byId("chooser-cancel").click();
  if (event.key === "Enter" && event.repeat) event.preventDefault(); // held, it would play on and on
});

document.addEventListener("live:online", deliver);
document.addEventListener("live:updated", () => {
  readReceipt();
  const seat = byId("uncover")?.value;
  if (seat !== cover.seat) cover = { seat, since: performance.now() };
  if (!chosen) return;
  // The card may have been swapped, or may no longer be playable.
  const card = byId(chosen.id);
  if (card !== chosen) choose(card?.dataset.targets === undefined ? null : card, { again: true });
});

// The table's other buttons post through htmx, and are refused with a receipt too.
document.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
  if (xhr.responseText.startsWith('<div id="receipt"')) swap(xhr.responseText);
  else if (!successful) showNotice(byId("notice").dataset.failed);
  catchUp();
});
