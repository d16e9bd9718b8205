// Pictures that are pasted or dropped: one on the card under it, or many, each on the card of its name.

import { Refusal, complain, isPicking, pickPhoto, post, sendPhoto } from "./picker.js";
import { droppedFiles, hasAddress, isField, isText, withPaths } from "./transfers.js";

const CARD = "[data-drop]";
const REPORT = `dropped:${location.pathname}`;
const GOOD_NEWS_FOR = 4000;

const box = () => document.getElementById("dropping"); // a draft replaces it
const part = (selector) => box().querySelector(`.dropped > ${selector}`);
const words = (name, blanks = {}) => box().dataset[name].replace(/{(\w+)}/g, (_, blank) => blanks[blank]);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

let page = null;
let queue = Promise.resolve();
let waiting = 0; // gestures in it
let busy = false;
let changed = false; // since `done` was last called
let stopped = false;
let fading = null;
let pointing = false; // whether the mouse was used since the keyboard
let aimed = null;

// `give(key, picture)` puts a picture on the card whose `data-drop` is that key, and `done()` follows
// the last of them. `cards()` gives fields that name the cards, if the server does not know them.
export function acceptPictures({ give, done = () => {}, cards = () => [] }) {
  page = { give, done, cards };
  const kept = sessionStorage[REPORT];
  delete sessionStorage[REPORT];
  if (!kept || !box() || performance.getEntriesByType("navigation")[0]?.type !== "reload") return;
  const [summary, ...problems] = JSON.parse(kept);
  problems.forEach((problem) => list(problem));
  conclude(summary);
}

export function say(text) {
  clearTimeout(fading);
  part("p").textContent = text;
  part("[data-stop]").hidden = part("progress").hidden = !busy;
  part("[data-dismiss]").hidden = busy || !text;
}

function conclude(summary) {
  say(summary);
  if (!part("ul").children.length) fading = setTimeout(dismiss, GOOD_NEWS_FOR);
}

function dismiss() {
  part("ul").replaceChildren();
  delete sessionStorage[REPORT];
  say("");
}

function list(problem, file) {
  const item = element("li", { className: "note", fileName: file?.name });
  item.append(element("span", { textContent: problem }));
  return part("ul").appendChild(item);
}

function offer(item, file, cards) {
  const choices = cards.map(({ key, label }) => [label, [key]]);
  if (cards.length > 1) choices.push([words("all"), cards.map(({ key }) => key)]);
  const buttons = item.appendChild(element("div", { className: "actions" }));
  for (const [textContent, keys] of choices) {
    buttons.appendChild(element("button", { type: "button", className: "button", textContent })).onclick = () => {
      (item.nextElementSibling?.querySelector("button") ?? box().querySelector("input")).focus({ preventScroll: true });
      item.remove();
      run(1, () => [{ file, keys }]);
    };
  }
}

// One gesture at a time and one photo at a time, since the server cleans each in a process.
function run(count, plan) {
  waiting++;
  queue = queue.then(async () => {
    [busy, stopped] = [true, false];
    let number = 0;
    try {
      number = await sendAll(await plan());
    } catch (error) {
      list(error.message);
    }
    busy = false;
    conclude(words("placed", { number, count }));
    if (--waiting === 0) await finish();
  }).catch(console.error);
}

// `done` may load the page again. The report is kept for then, but a question's file cannot be.
async function finish() {
  if (!changed || part("ul .actions")) return;
  changed = false;
  sessionStorage[REPORT] = JSON.stringify([part("p"), ...part("ul").children].map((each) => each.textContent));
  await page.done();
}

// Gives how many were placed.
async function sendAll(photos) {
  let placed = 0;
  for (const [sent, { file, keys }] of photos.entries()) {
    say(words("sending", { number: sent + 1, count: photos.length }));
    part("progress").value = sent / photos.length;
    try {
      const picture = await sendPhoto(file);
      for (const key of keys) await page.give(key, picture);
      placed++;
      changed = true;
    } catch (error) {
      list(error.message, error instanceof Refusal ? file : null);
      stopped ||= !(error instanceof Refusal);
    }
    if (stopped && sent + 1 < photos.length) {
      list(words("stopped", file));
      break;
    }
  }
  return placed;
}

async function byName(files) {
  if (files.length > box().dataset.most) throw new Refusal(words("tooMany"));
  const answer = await post(box().dataset.match, [...files.map(({ path }) => ["files", path]), ...page.cards()]);
  return answer.files.flatMap(({ cards, problem }, number) => {
    const { file } = files[number];
    if (!problem) return [{ file, keys: [cards[0].key] }];
    const item = list(problem, file);
    if (cards.length) offer(item, file, cards);
    return [];
  });
}

function receive(files, card) {
  if (!files.length) return tell(words("noFile"));
  if (isPicking() && files.length === 1) return pickPhoto(files[0].file);
  document.getElementById("picker").close();
  // What is said of the other files stays, so that they can be seen to one by one.
  const names = new Set(files.map(({ file }) => file.name));
  for (const item of [...part("ul").children]) {
    if (item.fileName ? names.has(item.fileName) : !waiting) item.remove();
  }
  const alone = card && files.length === 1;
  run(files.length, () => (alone ? [{ file: files[0].file, keys: [card.dataset.drop] }] : byName(files)));
}

const tell = (text) => (isPicking() ? complain(text) : say(text));
const ready = () => page && box() && !box().closest("[inert]");

function aim(card) {
  aimed?.classList.remove("aimed");
  (aimed = card)?.classList.add("aimed");
}

for (const kind of ["pointermove", "focusin", "beforeinput"]) {
  document.addEventListener(kind, () => (pointing = kind === "pointermove"));
}

// The event, unlike navigator.clipboard, needs neither HTTPS nor a permission.
document.addEventListener("paste", (event) => {
  if (!ready()) return;
  const { clipboardData: clipboard } = event;
  const [hovered, focused] = [document.querySelector(`${CARD}:hover`), document.activeElement.closest(CARD)];
  const card = pointing ? (hovered ?? focused) : (focused ?? hovered);
  const files = withPaths(clipboard.files);
  const typing = isField(document.activeElement);
  if (!files.length && hasAddress(clipboard) && (isPicking() || !typing)) tell(words("address"));
  else if (!files.length || (typing && isText(clipboard))) return;
  // Browsers give this name to an image that is not a file.
  else if (!card && !isPicking() && /^image\.\w+$/.test(files[0].path)) tell(words("noCard"));
  else receive(files, card);
  event.preventDefault();
});

// All that is dropped is taken, or the browser would leave the page for it. Fields keep their text.
const isForField = ({ target, dataTransfer }) => isField(target) && !dataTransfer.types.includes("Files");

document.addEventListener("dragover", (event) => {
  if (isForField(event)) return aim(null);
  event.preventDefault();
  const files = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
  aim(files.length > 1 ? null : event.target.closest?.(CARD));
});

document.addEventListener("dragleave", () => aim(null));

document.addEventListener("drop", async (event) => {
  aim(null);
  if (isForField(event)) return;
  event.preventDefault();
  if (!ready()) return;
  const { dataTransfer: transfer, target } = event;
  if (!transfer.files.length && hasAddress(transfer)) tell(words("address"));
  else receive(await droppedFiles(transfer).catch(() => []), target.closest?.(CARD));
});

// A click that slips would drop a card's own picture on its neighbour.
document.addEventListener("dragstart", (event) => event.target.matches?.("img") && event.preventDefault());

// The field is no part of the form around it, which must not hear of it.
for (const kind of ["input", "change"]) {
  const onChoice = (event) => {
    if (!event.target.matches("#dropping input")) return;
    event.stopPropagation();
    if (kind !== "change" || !event.target.files.length) return;
    receive(withPaths(event.target.files));
    event.target.value = "";
  };
  document.addEventListener(kind, onChoice, { capture: true });
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-stop]")) stopped = true;
  if (!target.closest("[data-dismiss]")) return;
  dismiss();
  finish();
});

addEventListener("beforeunload", (event) => busy && event.preventDefault());
