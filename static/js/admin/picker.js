// The dialog in which a picture is chosen, from the library or as a photo.

const picker = document.getElementById("picker");
const query = picker.querySelector("[type=search]");
const found = picker.querySelector(".found");
const photo = picker.querySelector("[type=file]");
const trouble = picker.querySelector("[role=alert]");
const sending = picker.querySelector("progress");

let onChoice = null;

// The server has answered, and says what is wrong with this one request.
export class Refusal extends Error {}

export const isPicking = () => picker.open;

export function pickPicture(words, chosen) {
  onChoice = chosen;
  query.value = words;
  trouble.hidden = true;
  found.replaceChildren();
  picker.showModal();
  query.select();
  search({ named: "" });
}

// A card as the server renders it at a table.
export async function renderCard(fields) {
  const page = document.createElement("template");
  page.innerHTML = await (await ask(`${picker.dataset.card}?${new URLSearchParams(fields)}`)).text();
  return page.content.firstElementChild;
}

// The small card in a button, or its emblem. A clue stays if it was shown.
export async function redraw(button, { name, picture }) {
  const clue = button.querySelector(".card-clue")?.textContent ?? "";
  const drawn = await renderCard({ name, clue, picture, small: "yes" }).catch(() => null);
  const card = button.querySelector(".card");
  if (drawn && card) card.replaceChildren(...drawn.childNodes);
  else if (drawn) button.replaceChildren(drawn.querySelector(".picture") ?? "");
}

export async function suggestPicture(family, names) {
  const words = new URLSearchParams([["family", family], ...names.map((name) => ["names", name])]);
  return (await (await ask(`${picker.dataset.suggest}?${words}`)).json()).picture;
}

// Its errors have messages for people. A redirect leads to the login page, which is no answer.
async function ask(url, options) {
  const response = await fetch(url, { redirect: "manual", ...options }).catch(() => null);
  if (response?.type === "opaqueredirect") throw new Error(picker.dataset.loggedOut);
  if (response?.ok) return response;
  const answer = await response?.json().catch(() => null);
  throw answer?.error && !answer.stop ? new Refusal(answer.error) : new Error(answer?.error ?? picker.dataset.failed);
}

export async function post(url, fields) {
  const body = new FormData();
  body.append("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  for (const [name, value] of fields) body.append(name, value);
  return (await ask(url, { method: "POST", body })).json();
}

// Gives its picture, which waits on the server until a card is saved with it.
export async function sendPhoto(file) {
  if (file.size > photo.dataset.limit) throw new Refusal(`${file.name} · ${photo.dataset.tooHeavy}`);
  return (await post(picker.dataset.upload, [["photo", file]])).picture;
}

export function complain(text) {
  trouble.textContent = text;
  trouble.hidden = false;
}

async function search(options) {
  const words = query.value;
  try {
    const html = await (await ask(`${picker.dataset.search}?${new URLSearchParams({ q: words, ...options })}`)).text();
    if (words === query.value) found.innerHTML = html;
  } catch (error) {
    complain(error.message);
  }
}

function choose(picture, chosen = onChoice) {
  if (chosen === onChoice) picker.close();
  chosen(picture);
}

export async function pickPhoto(file) {
  const chosen = onChoice;
  trouble.hidden = true;
  sending.hidden = false;
  try {
    choose(await sendPhoto(file), chosen);
  } catch (error) {
    complain(error.message);
  }
  sending.hidden = true;
}

photo.addEventListener("change", () => {
  if (photo.files.length) pickPhoto(photo.files[0]);
  photo.value = "";
});

query.addEventListener("input", () => search());
query.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) picker.close(); // the field would only empty itself
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault(); // or the same Enter would choose that picture
  found.querySelector("button")?.focus();
});
picker.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-picture], [data-close]");
  if (button?.dataset.picture !== undefined) choose(button.dataset.picture);
  else if (button) picker.close();
});
