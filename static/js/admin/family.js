// A family's page: each card is rendered again as it is typed.

import { renderCard, pickPicture, suggestPicture } from "./picker.js";

const form = document.getElementById("family_form");
const editors = () => document.getElementById("card-editors"); // a draft replaces it
const PAUSE = 200;

const fieldOf = (editor, name) => form.elements[`${editor.dataset.key}-${name}`];
const familyFields = () => ({
  family: form.elements.name.value,
  colour: form.elements.colour.value,
  emblem: form.elements.emblem.value,
});

function rerender(editor) {
  clearTimeout(editor.timer);
  const timer = (editor.timer = setTimeout(async () => {
    const fields = { ...familyFields(), companion: fieldOf(editor, "companion").checked ? "on" : "" };
    for (const name of ["name", "clue", "text", "picture"]) fields[name] = fieldOf(editor, name).value;
    const card = await renderCard(fields).catch(() => null);
    if (card && editor.timer === timer) editor.querySelector(".card-preview").replaceChildren(card);
  }, PAUSE));
}

function set(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function addCard(companion) {
  const total = form.elements["cards-TOTAL_FORMS"];
  const blank = document.getElementById("blank-card").innerHTML;
  editors().insertAdjacentHTML("beforeend", blank.replaceAll("__prefix__", total.value++));
  const editor = editors().lastElementChild;
  fieldOf(editor, "companion").checked = companion;
  fieldOf(editor, "name").focus();
  rerender(editor);
}

function pickFor(editor) {
  pickPicture(fieldOf(editor, "name").value, (picture) => {
    editor.chosen = true;
    set(fieldOf(editor, "picture"), picture);
  });
}

function pickEmblem(button) {
  pickPicture(form.elements.name.value, async (picture) => {
    set(form.elements.emblem, picture);
    button.replaceChildren((await renderCard({ picture: picture || "➕" })).querySelector(":scope > .picture"));
  });
}

function countCards() {
  const counts = (editor) =>
    fieldOf(editor, "name").value.trim() && !fieldOf(editor, "companion").checked && !fieldOf(editor, "DELETE").checked;
  const note = document.getElementById("too-many");
  note.hidden = [...editors().children].filter(counts).length <= note.dataset.most;
}

form.addEventListener("input", ({ target }) => {
  countCards();
  const editor = target.closest(".card-editor");
  for (const each of editor ? [editor] : editors().children) rerender(each);
});

// A new card gets a suggestion from its name, until someone has chosen its picture.
form.addEventListener("change", async ({ target }) => {
  const editor = target.closest(".card-editor");
  if (!editor || target !== fieldOf(editor, "name") || fieldOf(editor, "id").value) return;
  const others = [...editors().children].filter((each) => each !== editor);
  const names = [editor, ...others].map((each) => fieldOf(each, "name").value).filter(Boolean);
  const picture = target.value ? await suggestPicture(form.elements.name.value, names).catch(() => "") : "";
  if (fieldOf(editor, "picture").value !== (editor.suggested ?? "") || editor.chosen) return;
  set(fieldOf(editor, "picture"), (editor.suggested = picture));
});

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-pick], [data-add]");
  const editor = target.closest(".card-editor");
  if (!button) return;
  if (button.dataset.add) addCard(button.dataset.add === "companion");
  else if (editor) pickFor(editor);
  else pickEmblem(button);
});
