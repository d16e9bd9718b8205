// Fetches a locked card's question and delivers its answer. The server judges.
//
// An answer is sent again until its reply comes. Its key keeps it from counting twice.

import { catchUp, request } from "../live/live.js";
import { isOpen, send } from "../live/socket.js";

const LONGEST = 1_000; // letters: far too long for a name, and yet within a socket's frame

const { questionUrl, answerUrl } = document.getElementById("quiz").dataset;
const unanswered = new Map(); // by key
const posting = new Set();
const taps = []; // that await their question, which a socket sends in order

const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

// Null for no answer at all, or a proxy's own page.
function replyIn(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content.getElementById("reply");
}

// By the socket, which costs the server no query, unless there is none or it is lost meanwhile.
export async function fetchQuestion(card) {
  const heard = isOpen() && new Promise((resolve) => {
    taps.push(resolve);
    send({ type: "question", card });
  });
  return (await heard) || replyIn((await request(`${questionUrl}?${new URLSearchParams({ card })}`)).html);
}

export const pendingAnswer = (key) => unanswered.get(key);
export const dropAnswers = () => unanswered.clear();

// Fires `quiz:replied` in the end, and `quiz:unsent` each time that it does not get through.
export function sendAnswer(key, { answer, dont_know }) {
  unanswered.set(key, dont_know ? { key, dont_know } : { key, answer: answer.slice(0, LONGEST) });
  deliver(key);
}

async function deliver(key) {
  const fields = unanswered.get(key);
  if (!fields) return;
  if (isOpen()) return send({ type: "answer", ...fields });
  if (posting.has(key)) return;
  posting.add(key);
  const reply = replyIn((await request(answerUrl, fields)).html);
  posting.delete(key);
  if (reply) {
    receive(reply);
    catchUp();
  } else if (isOpen()) deliver(key);
  else fire("quiz:unsent", key);
}

function receive(reply) {
  if (unanswered.delete(reply.dataset.key)) fire("quiz:replied", reply);
}

document.addEventListener("live:online", () => [...unanswered.keys()].forEach(deliver));
document.addEventListener("live:closed", () => taps.splice(0).forEach((resolve) => resolve(null)));
document.addEventListener("live:offline", () => unanswered.forEach(({ key }) => fire("quiz:unsent", key)));

// A socket's reply is swapped in like any part.
document.addEventListener("live:updated", () => {
  const reply = document.getElementById("reply");
  if (!reply.dataset.outcome) return;
  reply.replaceWith(Object.assign(document.createElement("div"), { id: "reply", hidden: true }));
  if ("toTap" in reply.dataset) taps.shift()(reply);
  else receive(reply);
});
