// The panel in which a locked card is named: its question, the verdict, and what to do next.
// Anything with `data-question` opens it. Only its player closes it, or the end of their right to it.

import { tell } from "../accessibility/narrator.js";
import { sound } from "../accessibility/sounds.js";
import { hush, read, readNow } from "../accessibility/voice.js";
import { showNotice } from "../tables/dialogs.js";
import { readOut } from "./aloud.js";
import { dropAnswers, fetchQuestion, pendingAnswer, sendAnswer } from "./answers.js";
import { place } from "./placing.js";

const byId = (id) => document.getElementById(id);
const [panel, form, early, news] = ["quiz", "quiz-form", "quiz-early", "quiz-news"].map(byId);
const answeringSeat = () => byId("prompt")?.dataset.answering;
const cardButton = () => byId(`card-${shown.card}`);

let seat = answeringSeat();
let shown = null; // a reply's `card`, `key`, `outcome` and `mayRetry`. Our own outcomes are "loading" and "failed".
const drafts = new Map(); // by card: what was typed when its panel was closed

function show(state, nodes = []) {
  shown = { ...state };
  form.replaceChildren(...nodes);
  panel.dataset.outcome = shown.outcome;
  panel.hidden = false;
  news.hidden = byId("quiz-unsent").hidden = true;
  byId("quiz-failed").hidden = shown.outcome !== "failed";
  refresh();
  byId("quiz-sheet").scrollTop = 0;
}

async function open(card) {
  if (seat === undefined) return;
  keepDraft();
  show({ card, outcome: "loading" });
  // An iPhone brings up its keyboard only during the tap, and a quick typist does not wait either.
  early.value = "";
  early.hidden = !(byId("screen").dataset.quiz === "type" && cardButton()?.dataset.lock === "locked");
  (early.hidden ? panel : early).focus({ preventScroll: true });
  const asked = shown;
  const reply = await fetchQuestion(card);
  if (shown === asked) present(reply);
}

function present(reply) {
  const focused = panel.contains(document.activeElement) || document.activeElement === document.body;
  show(reply?.dataset ?? { card: shown.card, outcome: "failed" }, reply?.childNodes);
  const field = byId("question-answer");
  if (field) field.value = (drafts.get(shown.card) ?? "") + early.value;
  if (focused) (field ?? form.querySelector(".question-choices") ?? firstAction()).focus({ preventScroll: true });
  early.value = "";
  early.hidden = true;
  if (shown.outcome === "right") sound("right");
  if (form.querySelector(".question, .judged")) readOut(form);
  else readNow(reply ? form : byId("quiz-failed"));
  if (shown.outcome === "question") return;
  tell(form, { aloud: false });
  if (!byId("quiz-later").hidden) tell(byId("quiz-later"));
}

function keepDraft() {
  const field = byId("question-answer");
  if (field) drafts.set(shown.card, field.value);
}

function putAway() {
  shown = null;
  panel.hidden = early.hidden = true;
  form.replaceChildren();
  news.replaceChildren();
  early.value = "";
  hush();
  place();
}

function close() {
  const card = cardButton();
  keepDraft();
  putAway();
  (card ?? document.querySelector("#hand button"))?.focus();
}

// Nothing of one player's may be left for the next to see or hear.
function forget() {
  if (shown) {
    const focused = panel.contains(document.activeElement);
    putAway();
    // Not on a button, which the next key of an answer would press.
    if (focused) Object.assign(byId("screen"), { tabIndex: -1 }).focus();
  }
  drafts.clear();
  dropAnswers();
}

function nextLocked() {
  const cards = [...document.querySelectorAll("#hand .card")];
  const at = cards.indexOf(cardButton());
  return [...cards.slice(at + 1), ...cards.slice(0, Math.max(at, 0))].find(({ dataset }) => dataset.lock === "locked");
}

const firstAction = () => panel.querySelector("#quiz-actions > :not([hidden])") ?? panel;

// After a wrong answer. The server says so, or else the hand does: the card's wait has ended.
const mayRetry = () => cardButton()?.dataset.lock === "locked" && (shown.mayRetry !== undefined || shown.waited);

// The first is the natural one. On a player's turn the others are waiting, so it is to play.
function actions() {
  const { outcome } = shown;
  if (outcome === "loading" || (outcome === "question" && news.hidden)) return [];
  const next = nextLocked() && "next";
  if (cardButton()?.matches(".missing[data-move]")) return ["ask", next];
  if (outcome === "failed" || mayRetry()) return ["retry", next];
  return document.querySelector("[data-move]") ? ["play", next] : [next || "done"];
}

function offerActions() {
  const offered = actions();
  const focused = document.activeElement;
  panel.classList.toggle("may-play", !offered.length && Boolean(document.querySelector("[data-move]")));
  for (const button of byId("quiz-actions").children) {
    const rank = offered.indexOf(button.id.replace("quiz-", ""));
    button.hidden = rank < 0;
    button.classList.toggle("primary", rank === 0);
  }
  // Without a socket, the hand is brought up to date only after the verdict.
  const behind = shown.outcome === "right" && Boolean(cardButton()?.dataset.lock);
  if (focused.matches("#quiz-actions > *") && (focused.hidden || (shown.behind && !behind))) firstAction().focus();
  shown.behind = behind;
}

function tellIfUnlocked() {
  const card = cardButton();
  if (shown.outcome !== "question" || !news.hidden || !card || card.dataset.lock || pendingAnswer(shown.key)) return;
  const name = Object.assign(document.createElement("b"), { lang: card.lang });
  name.append(...card.querySelector(".card-name").cloneNode(true).childNodes);
  news.replaceChildren(news.dataset[card.matches(".held") ? "received" : "named"], " ", name);
  news.hidden = false;
  tell(news);
}

function refresh() {
  const pending = pendingAnswer(shown.key);
  panel.classList.toggle("sent", Boolean(pending));
  panel.classList.toggle("on-turn", Boolean(document.querySelector(".prompt.my-turn")));
  for (const choice of form.querySelectorAll("button[name=answer]")) choice.classList.toggle("chosen", choice.value === pending?.answer);
  const lock = cardButton()?.dataset.lock;
  shown.waited ||= lock === "waiting" && shown.outcome !== "question";
  byId("quiz-later").hidden = shown.outcome !== "wrong" || !lock || mayRetry();
  tellIfUnlocked();
  offerActions();
  place();
}

// The question stays, with whatever is typed.
function showError(message) {
  const error = byId("question-error");
  byId("quiz-unsent").hidden = true;
  error.hidden = false;
  error.textContent = message;
  refresh();
  byId("question-answer")?.setAttribute("aria-invalid", "true");
  byId("question-answer")?.focus();
  error.scrollIntoView({ block: "nearest" });
  readNow(error);
}

// Its player has gone on without waiting, and is still shown the right answer.
function showLate(reply) {
  const lines = reply.querySelectorAll(".judged-clue, .judged-name");
  const title = reply.querySelector(".question-title").textContent.trim();
  showNotice(`${title} ${[...lines].map((line) => line.textContent).join(" · ")}`);
}

document.addEventListener("quiz:replied", ({ detail: reply }) => {
  const { card, key, outcome } = reply.dataset;
  const unjudged = outcome === "question" || outcome === "refused";
  if (!unjudged) drafts.delete(card);
  if (key !== shown?.key) return outcome === "wrong" && showLate(reply);
  if (unjudged) showError((reply.querySelector("#question-error") ?? reply).textContent);
  else present(reply);
});

document.addEventListener("quiz:unsent", ({ detail: key }) => {
  const note = byId("quiz-unsent");
  if (key !== shown?.key || !note.hidden) return;
  note.hidden = false;
  place();
  read(note);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (pendingAnswer(shown.key)) return;
  const { name, value } = event.submitter ?? {};
  hush();
  byId("question-error").hidden = true;
  sendAnswer(shown.key, name ? { [name]: value } : { answer: byId("question-answer").value });
  refresh();
});

form.addEventListener("input", ({ target }) => {
  target.removeAttribute("aria-invalid");
  byId("question-error").hidden = true;
});

const TAPS = {
  "quiz-ask": () => {
    const card = cardButton();
    close();
    card.click();
  },
  "quiz-retry": () => open(shown.card),
  "quiz-next": () => open(nextLocked().dataset.question),
  "quiz-play": close,
  "quiz-done": close,
  "quiz-close": close,
  quiz: close, // beside the sheet
  cover: forget, // without waiting for the server
};

document.addEventListener("click", ({ target }) => {
  const card = target.closest("[data-question]")?.dataset.question;
  if (!card) return TAPS[(target.closest("button") ?? target).id]?.();
  target.closest("dialog")?.close();
  open(card);
});

document.addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Escape" && shown && !isComposing && !document.querySelector("dialog[open]")) close();
});

document.addEventListener("live:updated", () => {
  const before = seat;
  seat = answeringSeat();
  if (seat !== before) forget();
  else if (shown) refresh();
}, { capture: true }); // before the narrator speaks to the next player
