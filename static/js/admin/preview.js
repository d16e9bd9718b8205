// An import's preview. Each choice goes to the server at once, so that a reload loses none.

import { acceptPictures } from "./dropping.js";
import { handleRows } from "./grid.js";
import { pickPicture, redraw } from "./picker.js";

const form = document.getElementById("preview");
const chosen = document.getElementById("chosen");
const UNSENT = `unsent:${location.pathname}`;
const TOKEN = "csrfmiddlewaretoken";

const NEXT_CHANGE_WITHIN = 1200; // several rows are unticked with one reload
const isUpdate = Boolean(document.getElementById("changes"));

let sending = Promise.resolve();
let outdated = false; // the page no longer shows what would be saved
let timer = null;
let typing = false;

// The tab holds them until the server has answered: the session may have ended.
async function send() {
  const answers = sessionStorage[UNSENT];
  if (!answers) return false;
  const body = new URLSearchParams(`${answers}&quietly=&${TOKEN}=${form.elements[TOKEN].value}`);
  const response = await fetch(location.pathname, { method: "POST", body, redirect: "manual" }).catch(() => ({}));
  if (response.ok && sessionStorage[UNSENT] === answers) delete sessionStorage[UNSENT];
  if (response.type === "opaqueredirect") location.reload(); // to the login page, and back
  return response.ok;
}

function keep() {
  const answers = new URLSearchParams(new FormData(form));
  answers.delete(TOKEN);
  sessionStorage[UNSENT] = answers;
  return (sending = sending.then(send));
}

function choose(name, value) {
  form.elements[name]?.remove();
  chosen.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
}

async function give(key, picture) {
  choose(`picture:${key}`, picture);
  keep();
  const button = form.querySelector(`[data-pick="${key}"]`);
  button?.querySelector(".spark")?.remove();
  if (button) await redraw(button, { name: button.dataset.name, picture });
}

// In an update, the list of changes has to say so too.
const done = (selector = "#dropping input") => isUpdate && rerender(selector);

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-pick]");
  if (!button) return;
  const { pick: key, name } = button.dataset;
  pickPicture(name, async (picture) => {
    if (!picture && button.matches(".emblem")) return; // a family must have one
    await give(key, picture);
    done(`[data-pick="${key}"]`);
  });
});

// The page comes back whole, and the keyboard goes on from what was changed.
async function rerender(selector) {
  outdated = true;
  sessionStorage.previewField = selector;
  sessionStorage.previewScroll = form.querySelector("#grid .scrolling").scrollTop;
  await keep();
  location.reload();
}

function keepAndRerenderSoon(selector) {
  outdated = true;
  keep();
  rerenderWhenIdle(selector);
}

function rerenderWhenIdle(selector) {
  clearTimeout(timer);
  const busy = () => document.querySelector("dialog[open], #preview [type=text]:focus");
  timer = setTimeout(() => (busy() ? rerenderWhenIdle(selector) : rerender(selector)), NEXT_CHANGE_WITHIN);
}

const changesNothingShown = ({ name }) => ["name", "public", "groups"].includes(name) || (name.startsWith("name:") && !isUpdate);

form.addEventListener("input", ({ target }) => {
  if (changesNothingShown(target)) keep();
});

form.addEventListener("change", ({ target }) => {
  if (changesNothingShown(target)) return;
  if (target.matches("[data-tick]")) {
    choose(`row:${target.closest("tr").dataset.row}`, target.checked ? "on" : "");
    return keepAndRerenderSoon(`#${target.id}`);
  }
  if (target.closest("#reading, .readings, thead")) chosen.replaceChildren(); // they may have been for other cards
  if (target.dataset.was) choose(`was:${target.dataset.was}`, target.value);
  const selector = target.type === "radio" ? `[name="${target.name}"]:checked` : `#${target.id}`;
  if (typing && target.matches("select")) keepAndRerenderSoon(selector); // each arrow or letter is a change
  else rerender(selector);
});

for (const kind of ["keydown", "pointerdown"]) form.addEventListener(kind, () => (typing = kind === "keydown"));

form.addEventListener("submit", (event) => {
  if (outdated && isUpdate && event.submitter?.name === "confirm") return event.preventDefault();
  clearTimeout(timer);
});

acceptPictures({ give, done });
handleRows({ choose, rerender });

async function resume() {
  if (await (sending = send())) return location.reload();
  const changed = sessionStorage.previewField && form.querySelector(sessionStorage.previewField);
  delete sessionStorage.previewField;
  if (changed && changed.id !== "page") form.querySelector("#grid .scrolling").scrollTop = sessionStorage.previewScroll;
  changed?.closest("details")?.setAttribute("open", "");
  changed?.focus();
  addEventListener("scroll", () => (history.scrollRestoration = "auto"), { once: true });
}

resume();
