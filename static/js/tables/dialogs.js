// Dialogs that open over the table: a card, a laid family, the menu, a notice.

import { read, readNow } from "../accessibility/voice.js";

const viewer = document.getElementById("viewer");
const content = document.getElementById("viewer-content");
const closing = document.getElementById("closing");
const notice = document.getElementById("notice");

const READ_WHEN_TAPPED = ".card[aria-disabled], .card.large, .sheet li, .prompt p, .family h2, .seat-name, .owl p, .hint";

const waiting = [];
let closeTimer = null;
let noticeTimer = null;
let whenClosed = null;

// With `seconds` it closes by itself, unless it is touched: then someone is reading.
export function show(nodes, seconds, afterwards) {
  if (viewer.open) {
    waiting.push([nodes, seconds, afterwards]);
    if (waiting.length > 2) waiting.shift(); // the game is running ahead of the reader
    return;
  }
  content.replaceChildren(...nodes);
  clearTimeout(closeTimer);
  whenClosed = afterwards;
  closing.hidden = !seconds;
  viewer.showModal();
  content.scrollTop = 0;
  if (!seconds) return;
  closeTimer = setTimeout(() => viewer.close(), seconds * 1000);
  closing.firstElementChild.animate({ transform: ["scaleX(1)", "scaleX(0)"] }, seconds * 1000);
}

export function showNotice(text) {
  notice.textContent = text;
  notice.hidden = false;
  read(notice);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 6000);
}

export const copyOf = (element) => [...element.cloneNode(true).childNodes];

function enlarge(card) {
  const large = Object.assign(document.createElement("span"), { className: card.className });
  large.lang = card.closest("[lang]").lang;
  large.classList.replace("held", "large");
  large.append(...copyOf(card));
  show([large]);
  readNow(large);
}

function showLog(log) {
  const copy = Object.assign(document.createElement("div"), { className: log.className });
  copy.append(...copyOf(log));
  show([copy]);
  content.scrollTop = content.scrollHeight;
}

function keepOpen() {
  clearTimeout(closeTimer);
  closing.hidden = true;
}

content.addEventListener("pointerdown", keepOpen);
viewer.addEventListener("keydown", ({ key }) => key.startsWith("Arrow") && keepOpen());
viewer.addEventListener("close", () => {
  if (viewer.open) return; // the event comes late, and something else is already on show
  clearTimeout(closeTimer);
  if (waiting.length) show(...waiting.shift());
  else whenClosed?.();
});

// Menus are part of the table, so an update would shut one on someone about to pause or leave.
let openMenu = "";
document.addEventListener("live:updating", () => (openMenu = document.querySelector(".menu[open]")?.id));
document.addEventListener("live:updated", () => {
  const menu = openMenu && document.getElementById(openMenu);
  if (!menu || menu.open) return;
  menu.showModal();
  if (!viewer.open) return;
  viewer.close(); // the last one opened is on top
  viewer.showModal();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-zoom], [data-show], [data-log], [data-open], [data-close]");
  const { zoom, show: shown, log, open, close } = button?.dataset ?? {};
  if (zoom !== undefined) enlarge(button);
  else if (shown) show(shown.trim().split(" ").flatMap((id) => copyOf(document.getElementById(id))));
  else if (log) showLog(document.getElementById(log));
  else if (open) {
    button.closest("dialog")?.close();
    document.getElementById(open).showModal();
  } else if (close !== undefined) button.closest("dialog").close();
  else if (target.matches("dialog")) target.close(); // the backdrop
  else if (target.closest(READ_WHEN_TAPPED)) readNow(target.closest(READ_WHEN_TAPPED));
});
