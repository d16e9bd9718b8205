// A family's page: each card is rendered again as it is typed.

import { acceptPictures } from "./dropping.js";
import { pickPicture, redraw, renderCard, suggestPicture } from "./picker.js";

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

function give(key, picture) {
  const target = form.querySelector(`[data-drop="${key}"]`);
  if (key === "emblem") {
    set(form.elements.emblem, picture);
    return redraw(target, { name: "", picture: picture || "➕" });
  }
  target.chosen = true;
  set(fieldOf(target, "picture"), picture);
}

const kept = () =>
  [...editors().children].filter((each) => fieldOf(each, "name").value.trim() && !fieldOf(each, "DELETE").checked);

const namesOf = (editor) => [
  ["keys", editor.dataset.drop],
  ["names", fieldOf(editor, "name").value],
  ["clues", fieldOf(editor, "clue").value],
];

function countCards() {
  const note = document.getElementById("too-many");
  note.hidden = kept().filter((each) => !fieldOf(each, "companion").checked).length <= note.dataset.most;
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
  if (button.dataset.add) return addCard(button.dataset.add === "companion");
  const name = editor ? fieldOf(editor, "name") : form.elements.name;
  pickPicture(name.value, (picture) => give((editor ?? button).dataset.drop, picture));
});

acceptPictures({ give, cards: () => kept().flatMap(namesOf) });
