// An import's preview. Each choice goes to the server at once, so that a reload loses none.

import { renderCard, pickPicture } from "./picker.js";

const form = document.getElementById("preview");
const chosen = document.getElementById("chosen");
const UNSENT = `unsent:${location.pathname}`;
const TOKEN = "csrfmiddlewaretoken";

let sending = Promise.resolve();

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

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-pick]");
  if (!button) return;
  const { pick: key, name } = button.dataset;
  pickPicture(name, async (picture) => {
    if (!picture && button.matches(".emblem")) return; // a family must have one
    choose(`picture:${key}`, picture);
    // In an update, the list of changes has to say so too.
    if (document.getElementById("changes")) return rerender(`[data-pick="${key}"]`);
    keep();
    button.querySelector(".spark")?.remove();
    const card = await renderCard({ name, picture }).catch(() => null);
    if (card) button.querySelector(".picture").replaceWith(card.querySelector(":scope > .picture"));
  });
});

// The page comes back whole, and the keyboard goes on from what was changed.
async function rerender(selector) {
  sessionStorage.previewField = selector;
  await keep();
  location.reload();
}

form.addEventListener("input", ({ target }) => {
  if (["name", "public"].includes(target.name)) keep();
});

form.addEventListener("change", ({ target }) => {
  if (["name", "public"].includes(target.name)) return;
  if (target.closest("#reading")) chosen.replaceChildren(); // they may have been for other cards
  if (target.dataset.was) choose(`was:${target.dataset.was}`, target.value);
  rerender(target.type === "radio" ? `[name="${target.name}"]:checked` : `#${target.id}`);
});

async function resume() {
  if (await (sending = send())) return location.reload();
  const changed = sessionStorage.previewField && form.querySelector(sessionStorage.previewField);
  delete sessionStorage.previewField;
  changed?.closest("details")?.setAttribute("open", "");
  changed?.focus();
}

resume();
