// Animates what has just happened, from the cues that come with each update, and runs the clock.

import { secondsUntil } from "../live/countdowns.js";
import { copyOf, show } from "./dialogs.js";
import { sound } from "../accessibility/sounds.js";

const FLIGHT = 750;
const BETWEEN_FLIGHTS = 220;
const LATE_MOVE = 1; // seconds, for the move of a clock that has run out to arrive

const byId = (id) => document.getElementById(id);
const still = matchMedia("(prefers-reduced-motion: reduce)");
const title = document.title;

let lastMetadata = null;

function centre(element) {
  const { x, y, width, height } = (element.querySelector(":scope > .portrait") ?? element).getBoundingClientRect();
  return `translate(${x + width / 2}px, ${Math.max(48, Math.min(y + height / 2, innerHeight - 30))}px)`;
}

// With no start, it comes from the middle of the screen.
function fly(cue, delay) {
  const [start, end] = [byId(cue.dataset.start ?? "screen"), byId(cue.dataset.end)];
  if (!start || !end || still.matches || document.hidden) return false;
  const card = cue.firstElementChild;
  card.classList.add("flying");
  card.ariaHidden = "true";
  document.body.append(card);
  const [from, to] = [centre(start), centre(end)];
  const path = [
    { transform: `${from} scale(0.5)`, opacity: 0 },
    { transform: `${from} scale(1.1) rotate(-6deg)`, opacity: 1, offset: 0.2 },
    { transform: `${to} scale(1)`, opacity: 1, offset: 0.85 },
    { transform: `${to} scale(0.7)`, opacity: 0 },
  ];
  const timing = { duration: FLIGHT, delay, easing: "ease-in-out", fill: "both" };
  card.animate(path, timing).onfinish = () => card.remove();
  if (end.matches(".card")) end.animate({ opacity: [0.15, 0.15] }, delay + FLIGHT * 0.8);
  return true;
}

function present(cue, delay) {
  const { source, seconds, end } = cue.dataset;
  const nodes = copyOf(source ? byId(source) : cue);
  const afterwards = end && (() => fly(cue, 0));
  setTimeout(() => {
    // A dialog would take the focus from someone who is typing. The talk tells them all the same.
    if (document.querySelector("[data-undisturbed]:not([hidden])")) afterwards?.();
    else show(nodes, Number(seconds), afterwards);
  }, delay);
}

function actOut(metadata) {
  let delay = 0;
  let flown = false;
  for (const cue of metadata.querySelectorAll("[data-cue]")) {
    const { cue: kind, end, gap, sound: tune } = cue.dataset;
    cue.remove();
    sound(tune, kind === "show" && flown ? FLIGHT : delay);
    if (kind === "fly") {
      flown = fly(cue, delay) || flown;
      delay += Number(gap ?? BETWEEN_FLIGHTS);
    } else if (kind === "act") {
      // The game's own style sheet says what that looks like.
      byId(end)?.style.setProperty("--delay", `${delay}ms`);
      byId(end)?.classList.add("acting");
    } else present(cue, flown ? FLIGHT : 0);
  }
}

// An answer extends a clock, and only its own player's page is told. There, more is left than a
// whole clock. Elsewhere, the time is up and yet no move comes.
function runClock() {
  const extensible = "quiz" in byId("screen").dataset;
  for (const ring of document.querySelectorAll(".clock")) {
    const length = Number(ring.dataset.seconds);
    const remaining = secondsUntil(ring.dataset.deadline);
    const left = Math.max(0, Math.min(length, remaining)); // a pause for reading comes on top
    const overtime = extensible && remaining < -LATE_MOVE;
    ring.classList.toggle("overtime", overtime);
    ring.style.strokeDashoffset = overtime ? 0 : 1 - left / length;
    byId("prompt")?.style.setProperty("--time-left", left / length);
    ring.nextElementSibling.textContent = overtime ? "…" : Math.ceil(extensible ? Math.max(0, remaining) : left);
    ring.nextElementSibling.classList.toggle("short", left <= 5 && !overtime);
  }
}

function refresh() {
  const metadata = byId("metadata");
  if (metadata === lastMetadata) return;
  lastMetadata = metadata;
  document.title = metadata.dataset.alert ? `${metadata.dataset.alert} · ${title}` : title;
  showLatest();
  document.querySelector("[data-reveal]")?.scrollIntoView({ block: "nearest" });
  actOut(metadata);
  runClock();
}

function showLatest() {
  for (const button of document.querySelectorAll("[data-log]")) {
    const log = byId(button.dataset.log);
    log.style.setProperty("--latest", `${log.lastElementChild.offsetHeight}px`);
    log.scrollTop = log.scrollHeight;
    button.hidden = log.scrollTop < 12;
  }
}

document.addEventListener("live:updated", refresh);
addEventListener("load", showLatest);
addEventListener("resize", showLatest);
addEventListener("comfort:changed", showLatest);
setInterval(runClock, 200);
refresh();
