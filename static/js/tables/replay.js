// Moves through a replay without loading the page again. The server renders every step, each at
// its own address, which is kept in the address bar.

import { showNotice } from "./dialogs.js";
import "../accessibility/focus.js";
import "./motion.js";
import "../accessibility/narrator.js";

const byId = (id) => document.getElementById(id);
const [slider, viewpoint, autoplay] = ["step", "viewpoint", "autoplay"].map(byId);
const FIXED_LINKS = ":is(.controls, #landmarks) [data-step]";
const last = Number(slider.max);

let wanted = Number(slider.value);
let shown = { step: wanted, viewpoint: viewpoint.value };
let loading = false;
let timer = null;

const playing = () => autoplay.getAttribute("aria-pressed") === "true";
const addressOf = ({ step, viewpoint }) => `${byId("replay").dataset.address}${step}/?seat=${viewpoint}`;

function go(step) {
  wanted = slider.value = Math.max(0, Math.min(last, step));
  clearTimeout(timer);
  if (!loading) load();
}

// One request at a time, so that dragging the slider asks only for where it has got to.
async function load() {
  loading = true;
  while (shown.step !== wanted || shown.viewpoint !== viewpoint.value) {
    const next = { step: wanted, viewpoint: viewpoint.value };
    try {
      const response = await fetch(`${addressOf(next)}${next.step === shown.step + 1 ? "&acted" : ""}`);
      if (!response.ok) throw new Error(response.statusText);
      draw(new DOMParser().parseFromString(await response.text(), "text/html"), next);
    } catch {
      showNotice(byId("notice").dataset.failed);
      [wanted, slider.value, viewpoint.value] = [shown.step, shown.step, shown.viewpoint];
      setPlaying(false);
    }
  }
  loading = false;
  history.replaceState(null, "", addressOf(shown));
  schedule();
}

function draw(page, next) {
  // A dialog would take the keyboard.
  for (const cue of page.querySelectorAll("[data-cue=show]")) cue.remove();
  document.dispatchEvent(new Event("live:updating"));
  const scrolled = document.querySelector(".hand")?.scrollTop;
  byId("screen").replaceWith(page.getElementById("screen"));
  document.querySelector(".hand")?.scrollTo(0, scrolled);
  byId("counter").textContent = page.getElementById("counter").textContent;
  const reviewing = document.activeElement.closest("#review");
  for (const id of ["review", "marks"]) byId(id).replaceWith(page.getElementById(id));
  if (reviewing) byId("review").querySelector("a")?.focus();
  const links = page.querySelectorAll(FIXED_LINKS);
  document.querySelectorAll(FIXED_LINKS).forEach((link, number) => {
    link.href = links[number].getAttribute("href");
    link.dataset.step = links[number].dataset.step;
    link.ariaDisabled = links[number].ariaDisabled;
  });
  shown = next;
  pointAtSlip();
  document.dispatchEvent(new Event("live:updated"));
}

function pointAtSlip() {
  const element = byId(byId("review").dataset.about);
  element?.classList.add("suggested");
  element?.scrollIntoView({ block: "nearest" });
}

function schedule() {
  clearTimeout(timer);
  if (shown.step === last) setPlaying(false);
  if (playing()) timer = setTimeout(() => go(wanted + 1), byId("metadata").dataset.seconds * 1000);
}

function setPlaying(on) {
  autoplay.setAttribute("aria-pressed", on);
  clearTimeout(timer);
  if (on) go(wanted === last ? 0 : wanted + 1);
}

function jump(step) {
  setPlaying(false);
  go(step);
}

const landmarks = () => [...byId("landmarks").children].map((link) => Number(link.dataset.step));

const KEYS = {
  ArrowLeft: () => jump(wanted - 1),
  ArrowRight: () => jump(wanted + 1),
  Home: () => jump(0),
  End: () => jump(last),
  PageUp: () => jump(landmarks().filter((step) => step < wanted).pop() ?? 0),
  PageDown: () => jump(landmarks().find((step) => step > wanted) ?? last),
  " ": () => setPlaying(!playing()),
  v: () => {
    viewpoint.selectedIndex = (viewpoint.selectedIndex + 1) % viewpoint.length;
    go(wanted);
  },
};

document.addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  const press = KEYS[key] ?? KEYS[key.toLowerCase()];
  if (!press || altKey || ctrlKey || metaKey || document.querySelector("dialog[open]")) return;
  if (key === " " && target.matches("button, select")) return; // it presses those
  event.preventDefault();
  press();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-step]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // Quick taps add up, though each link still names a step near the one on show.
  const by = { previous: -1, next: 1 }[link.id];
  jump(by ? wanted + by : Number(link.dataset.step));
});

slider.addEventListener("input", () => jump(Number(slider.value)));
viewpoint.addEventListener("change", () => go(wanted));
autoplay.addEventListener("click", () => setPlaying(!playing()));
pointAtSlip();
