// Tells what happens, once and in order: to a screen reader, and aloud if that is wanted.
//
// The parts of a page are swapped at every move, and a live region among them would be heard twice
// or never. So there is one, made here. It gets each `data-told` sentence of #metadata, then any
// `data-announce` element whose words are new. "each-move" is new after every move, "aloud" is
// for the voice alone, and "afresh" is for another listener, who must not hear what came before.

import { sound } from "./sounds.js";
import { hush, isSpeaking, read } from "./voice.js";

const SETTLE = 150; // a region is listened to only once it has been in the page for a moment
const KEPT_FOR = 15_000; // or it would be a history, which a table may not allow

const region = Object.assign(document.createElement("div"), { id: "narrator", className: "unseen" });
region.setAttribute("role", "log");

const waiting = [];
let timer = null;
let lastTold = -1;
let announced = new Set();
let wasMyTurn = false;

const wordsOf = (element) => element.textContent.replace(/\s+/g, " ").trim();

// Under a modal dialog the rest of the page is mute, so the region goes into it.
function flush() {
  timer = null;
  const host = document.activeElement?.closest("dialog[open]") ?? document.querySelector("main");
  if (region.parentNode !== host) {
    region.replaceChildren();
    host.append(region);
    timer = setTimeout(flush, SETTLE);
    return;
  }
  const sentences = waiting.splice(0);
  region.append(...sentences);
  setTimeout(() => sentences.forEach((sentence) => sentence.remove()), KEPT_FOR);
}

export function tell(element, { aloud = true, inBrief } = {}) {
  const sentence = document.createElement("p");
  sentence.append(...element.cloneNode(true).childNodes);
  for (const extra of sentence.querySelectorAll("button, a, img, svg, [role=timer]")) extra.remove();
  for (const inner of sentence.querySelectorAll("[id]")) inner.removeAttribute("id");
  if (aloud) read(inBrief && isSpeaking() ? inBrief : sentence);
  for (const inner of sentence.querySelectorAll("[class]")) inner.removeAttribute("class");
  waiting.push(sentence);
  timer ??= setTimeout(flush, SETTLE);
}

function forget() {
  waiting.length = 0;
  region.replaceChildren();
  hush();
}

function tellMoves() {
  let moved = false;
  for (const sentence of document.querySelectorAll("#metadata [data-told]")) {
    const number = Number(sentence.dataset.told || lastTold + 1);
    const inBrief = sentence.nextElementSibling?.closest("[data-in-brief]");
    sentence.remove();
    inBrief?.remove();
    if (number <= lastTold) continue; // a poll and the socket may both bring it
    [lastTold, moved] = [number, true];
    tell(sentence, { inBrief });
  }
  return moved;
}

function narrate() {
  const before = announced;
  const handover = document.querySelector("[data-announce=afresh]");
  if (handover && !before.has(wordsOf(handover))) forget();
  const moved = tellMoves();
  announced = new Set();
  for (const element of document.querySelectorAll("[data-announce]")) {
    const { announce, sound: tune } = element.dataset;
    const words = wordsOf(element);
    if (!words || !element.getClientRects().length || announced.has(words)) continue;
    announced.add(words);
    if (before.has(words) && !(moved && announce === "each-move")) continue;
    // A prompt that is only reworded, by an answer, is no new turn.
    if (tune && (moved || !(wasMyTurn && announce === "each-move"))) sound(tune, moved ? 500 : 0);
    if (announce === "aloud") read(element);
    else tell(element);
  }
  wasMyTurn = Boolean(document.querySelector("[data-announce=each-move]"));
}

document.addEventListener("live:updated", narrate);
narrate();
