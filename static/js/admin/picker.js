// The dialog in which a picture is chosen, from the library or as a photo.

const picker = document.getElementById("picker");
const query = picker.querySelector("[type=search]");
const found = picker.querySelector(".found");
const photo = picker.querySelector("[type=file]");
const trouble = picker.querySelector("[role=alert]");
const sending = picker.querySelector("progress");

let onChoice = null;
let loggedOut = false;

export function pickPicture(words, chosen) {
  onChoice = chosen;
  query.value = words;
  trouble.hidden = true;
  found.replaceChildren();
  picker.showModal();
  query.select();
  search();
}

// A card as the server renders it at a table.
export async function renderCard(fields) {
  const page = document.createElement("template");
  page.innerHTML = await (await ask(`${picker.dataset.card}?${new URLSearchParams(fields)}`)).text();
  return page.content.firstElementChild;
}

export async function suggestPicture(family, names) {
  const words = new URLSearchParams([["family", family], ...names.map((name) => ["names", name])]);
  return (await (await ask(`${picker.dataset.suggest}?${words}`)).json()).picture;
}

// A redirect leads to the login page, which is no answer.
async function ask(url, options) {
  loggedOut = false;
  const response = await fetch(url, { redirect: "manual", ...options });
  loggedOut = response.type === "opaqueredirect";
  if (loggedOut) throw new Error("The session has ended.");
  return response;
}

function complain(text = loggedOut ? picker.dataset.loggedOut : picker.dataset.failed) {
  trouble.textContent = text;
  trouble.hidden = false;
}

async function search() {
  const words = query.value;
  try {
    const html = await (await ask(`${picker.dataset.search}?${new URLSearchParams({ q: words })}`)).text();
    if (words === query.value) found.innerHTML = html;
  } catch {
    complain();
  }
}

function choose(picture, chosen = onChoice) {
  if (chosen === onChoice) picker.close();
  chosen(picture);
}

async function upload(file, chosen) {
  const body = new FormData();
  body.append("photo", file);
  body.append("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  const { picture, error } = await (await ask(picker.dataset.upload, { method: "POST", body })).json();
  if (error) complain(error);
  else choose(picture, chosen);
}

photo.addEventListener("change", async () => {
  const [file] = photo.files;
  if (!file) return;
  trouble.hidden = true;
  sending.hidden = false;
  if (file.size > photo.dataset.limit) complain(photo.dataset.tooHeavy);
  else await upload(file, onChoice).catch(() => complain());
  sending.hidden = true;
  photo.value = "";
});

query.addEventListener("input", search);
query.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault(); // or the same Enter would choose that picture
  found.querySelector("button")?.focus();
});
picker.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-picture], [data-close]");
  if (button?.dataset.picture !== undefined) choose(button.dataset.picture);
  else if (button) picker.close();
});
