// What opens over the table: a card, a laid family, the menu, a notice.

const viewer = document.getElementById("viewer");
const content = document.getElementById("viewer-content");
const closing = document.getElementById("closing");
const notice = document.getElementById("notice");

const waiting = [];
let closeTimer = null;
let noticeTimer = null;

// With `seconds` it closes by itself, unless it is touched: then someone is reading.
export function show(nodes, seconds) {
  if (viewer.open) {
    waiting.push([nodes, seconds]);
    if (waiting.length > 2) waiting.shift(); // the game is running ahead of the reader
    return;
  }
  content.replaceChildren(...nodes);
  clearTimeout(closeTimer);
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
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 6000);
}

export const copyOf = (element) => [...element.cloneNode(true).childNodes];

function enlarge(card) {
  const large = Object.assign(document.createElement("span"), { className: card.className });
  large.classList.replace("held", "large");
  large.append(...copyOf(card));
  show([large]);
}

function showLog(log) {
  const copy = Object.assign(document.createElement("div"), { className: log.className });
  copy.append(...copyOf(log));
  show([copy]);
  content.scrollTop = content.scrollHeight;
}

content.addEventListener("pointerdown", () => {
  clearTimeout(closeTimer);
  closing.hidden = true;
});
viewer.addEventListener("close", () => {
  if (viewer.open) return; // the event comes late, and something else is already on show
  clearTimeout(closeTimer);
  if (waiting.length) show(...waiting.shift());
});

// Menus are part of the table, so a redrawing would shut one on someone about to pause or leave.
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
  else if (shown) show(copyOf(document.getElementById(shown)));
  else if (log) showLog(document.getElementById(log));
  else if (open) {
    button.closest("dialog")?.close();
    document.getElementById(open).showModal();
  } else if (close !== undefined) button.closest("dialog").close();
  else if (target.matches("dialog")) target.close(); // the backdrop
});
