// Reads aloud, with the voices that are on the device. Another would send the words to its maker.

import { wants } from "./comfort.js";

const RATE = 0.95;
const MAX_WAITING = 12; // beyond which the game has run too far ahead of the voice
const PAUSE_AFTER = ".card-name, .card-text i, .sheet b, .question-title [lang], .judged-family, .judged-clue, .judged-name";
const SUIT_SIGN = /[♠♥♦♣]\uFE0E/g; // beside the word that says the same

const synthesis = window.speechSynthesis;
const pageLanguage = document.documentElement.lang;

let waiting = []; // each is a list of [words, language, the element that has them]
let speaking = null;

const localVoices = () => synthesis?.getVoices().filter(({ localService }) => localService) ?? [];

function voiceFor(language) {
  const local = localVoices();
  const speakers = (code) => local.filter(({ lang }) => `${lang}-`.toLowerCase().replace("_", "-").startsWith(`${code}-`));
  // For pt-br, a Brazilian voice, or else any Portuguese one.
  const own = speakers(language).length ? speakers(language) : speakers(language.split("-")[0]);
  const near = ({ lang }) => navigator.languages.includes(lang.replace("_", "-"));
  return own.find((voice) => voice.default) ?? own.find(near) ?? own[0];
}

const lastTextIn = (node) => (node.lastChild ? lastTextIn(node.lastChild) : node);

// An element's words, in runs of one language: a deck's may differ from the page's.
function runsOf(element) {
  const runs = [];
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    const skipped = parentElement.closest("svg, button.button, .card-family, .large .card-clue");
    if (skipped && skipped !== element) continue;
    const language = parentElement.closest("[lang]")?.lang || pageLanguage;
    const phrase = parentElement.closest(PAUSE_AFTER);
    const pause = phrase && lastTextIn(phrase) === texts.currentNode ? ". " : "";
    if (runs.at(-1)?.[1] === language) runs.at(-1)[0] += data + pause;
    else runs.push([data + pause, language, element]);
  }
  return runs.filter(([words]) => /[\p{L}\p{N}]/u.test(words));
}

function finish() {
  speaking = null;
  document.querySelector(".being-read")?.classList.remove("being-read");
}

function next() {
  if (waiting[0]?.length === 0) waiting.shift();
  if (speaking || !waiting.length || !localVoices().length) return;
  const [words, language, element] = waiting[0].shift();
  const utterance = new SpeechSynthesisUtterance(words.replace(SUIT_SIGN, "").replace(/\s+/g, " ").trim());
  // A wrong accent is better than a request with no card in it.
  const voice = voiceFor(language) ?? voiceFor(pageLanguage);
  if (!voice) return next();
  Object.assign(utterance, { voice, lang: voice.lang, rate: RATE });
  utterance.onend = utterance.onerror = () => {
    if (speaking !== utterance) return;
    finish();
    next();
  };
  speaking = utterance;
  element.classList.add("being-read");
  synthesis.speak(utterance);
}

export function read(element) {
  const runs = wants("voice") && !document.hidden ? runsOf(element) : [];
  if (!runs.length) return;
  waiting = [...waiting, runs].slice(-MAX_WAITING);
  next();
}

export const isSpeaking = () => Boolean(speaking);

export function hush() {
  waiting = [];
  if (speaking) synthesis.cancel();
  finish();
}

// For what has just been tapped, which cannot wait its turn.
export function readNow(...elements) {
  hush();
  elements.forEach(read);
}

function voicesChanged() {
  const sign = document.getElementById("no-voice");
  if (sign) sign.hidden = !wants("voice") || Boolean(voiceFor(pageLanguage));
  warnOfCards();
  next();
}

function warnOfCards() {
  const sign = document.getElementById("no-card-voice");
  if (!sign) return;
  const languages = new Set([...document.querySelectorAll("#screen [lang]")].map(({ lang }) => lang));
  const voiceless = [...languages].filter((code) => code && code !== pageLanguage && !voiceFor(code));
  const names = new Intl.DisplayNames([pageLanguage], { type: "language" });
  sign.querySelector("b").textContent = voiceless.map((code) => names.of(code)).join(", ");
  sign.hidden = !wants("voice") || !voiceless.length;
}

document.addEventListener("comfort:changed", ({ target }) => {
  readNow(target.querySelector("b"));
  voicesChanged();
});
document.getElementById("comfort")?.addEventListener("close", () => document.querySelectorAll(".my-turn p").forEach(read));
document.addEventListener("click", ({ target }) => target.closest("[data-open=comfort]") && warnOfCards());
// An iPhone speaks only once it has spoken in answer to a tap.
document.addEventListener("click", () => {
  const voice = wants("voice") && !speaking && (voiceFor(pageLanguage) ?? localVoices()[0]);
  if (voice) synthesis.speak(Object.assign(new SpeechSynthesisUtterance(""), { voice }));
}, { once: true });
if (synthesis) synthesis.onvoiceschanged = voicesChanged;
addEventListener("pagehide", hush);
voicesChanged();
