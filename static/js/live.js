// Keeps a page's socket alive. htmx opens it and swaps in what it sends; this adds what htmx
// lacks: a heartbeat, polling while there is no socket, and saying when the page is offline.
//
// It fires `live:updated` after any swap, and `live:online` whenever the server is reachable anew.

import "./focus.js";
import "./narrator.js";

const PING_EVERY = 10_000;
const ANSWER_WITHIN = 4_000;
const POLL_EVERY = 2_000;
const OFFLINE_AFTER = 1_000;
const RELOAD = 4000; // the server's close code for a page that is no longer this viewer's
const ABNORMAL = 1006; // a close code after which htmx reconnects

const root = document.getElementById("live");
const offlineSign = document.getElementById("offline");

let socket = null;
let answerTimer = null;
let pollTimer = null;
let leaving = false;

const fire = (name) => document.dispatchEvent(new Event(name));
const stamp = () => document.getElementById("pulse")?.dataset.stamp ?? "";
const csrfToken = () => document.cookie.match(/(?:^|; )tablee_csrf=([^;]*)/)?.[1] ?? "";

export const isOpen = () => socket?.readyState === WebSocket.OPEN;

// Anything sent gets an answer, so silence means that the socket is dead.
export function send(frame) {
  socket.send(JSON.stringify(frame));
  expectAnswer();
}

export function catchUp() {
  if (isOpen()) send({ type: "ping" });
  else poll();
}

export async function request(url, fields) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), ANSWER_WITHIN);
  const post = fields && { method: "POST", body: new URLSearchParams(fields) };
  try {
    const headers = { "X-CSRFToken": csrfToken() };
    const response = await fetch(url, { ...post, headers, signal: abort.signal });
    return { status: response.status, html: await response.text() };
  } catch {
    return { status: 0, html: "" };
  } finally {
    clearTimeout(timer);
  }
}

export function swap(id, html) {
  fire("live:updating");
  htmx.swap(`#${id}`, html, { swapStyle: "outerHTML", settleDelay: 0 });
  fire("live:updated");
}

function expectAnswer() {
  answerTimer ??= setTimeout(dropSocket, ANSWER_WITHIN);
}

function answered() {
  clearTimeout(answerTimer);
  answerTimer = null;
}

// A dead socket can take minutes to close, so htmx is told at once that it has.
function dropSocket() {
  const dead = socket;
  const closed = dead?.onclose;
  if (!closed || dead.readyState === WebSocket.CLOSED) return;
  dead.onclose = dead.onerror = null;
  dead.close();
  closed({ code: ABNORMAL });
}

async function poll() {
  clearTimeout(pollTimer);
  if (isOpen() || leaving) return;
  const asked = stamp();
  const url = root.dataset.poll;
  const { status, html } = url ? await request(`${url}?stamp=${asked}`) : { status: 0 };
  if (isOpen()) return; // the socket has come back, and is the fresher
  if (status === 404) return reload();
  offlineSign.hidden = status === 200 || status === 204;
  if (status === 200 && asked === stamp()) swap("screen", html);
  if (offlineSign.hidden) fire("live:online");
  clearTimeout(pollTimer);
  pollTimer = setTimeout(poll, POLL_EVERY);
}

// After a moment: the tap that closed the socket may itself be leading to another page.
function reload() {
  setTimeout(() => leaving || location.reload(), 700);
}

htmx.config.wsReconnectDelay = (tries) => Math.min(250 * 2 ** tries, 2_000) * (0.5 + Math.random());
htmx.createWebSocket = (url) => {
  const query = new URLSearchParams({ language: document.documentElement.lang, stamp: stamp() });
  socket = new WebSocket(`${url}?${query}`);
  expectAnswer();
  return socket;
};

root.addEventListener("htmx:wsOpen", () => {
  clearTimeout(pollTimer);
  pollTimer = null;
  offlineSign.hidden = true;
  fire("live:online");
});

root.addEventListener("htmx:wsClose", ({ detail: { event } }) => {
  answered();
  if (event.code === RELOAD) return reload();
  pollTimer ??= setTimeout(poll, OFFLINE_AFTER);
  // A proxy may close politely, which htmx takes as final.
  if (![ABNORMAL, 1011, 1012, 1013].includes(event.code)) socket.onclose?.({ code: ABNORMAL });
});

root.addEventListener("htmx:wsBeforeMessage", () => {
  answered();
  fire("live:updating");
});
root.addEventListener("htmx:wsAfterMessage", () => fire("live:updated"));

// A tournament's table is waiting for this person.
function answerCall() {
  const call = document.querySelector("[data-call]");
  if (!call || leaving) return;
  leaving = true;
  location.assign(call.dataset.call);
}
document.addEventListener("live:updated", answerCall);
answerCall();

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
});
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  leaving ||= Boolean(detail.xhr.getResponseHeader("HX-Redirect"));
});
document.addEventListener("submit", ({ target }) => (leaving ||= target.method === "post"));

setInterval(() => isOpen() && catchUp(), PING_EVERY);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
addEventListener("online", catchUp);
addEventListener("offline", catchUp);
// A page brought back by the browser's Back button has missed everything.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
