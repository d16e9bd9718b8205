// The form of a tournament: the organiser's time zone, and proposals that answer other questions.

const form = document.getElementById("organising");
const proposals = document.getElementById("proposals");
const spoken = document.getElementById("spoken-estimate");

const offered = () => [...proposals.querySelectorAll("[data-answers]")];
const answers = () => `${new URLSearchParams(new FormData(form))}`;
const answersOf = (proposal) => Object.entries(JSON.parse(proposal.dataset.answers));
const isTaken = (proposal) => answersOf(proposal).every(([name, value]) => form[name].value === `${value}`);

let proposed = {}; // what a proposal filled in, which the next takes back
let following = true; // until the organiser answers those questions themselves

function take(proposal) {
  for (const [name, { value, before }] of Object.entries(proposed)) {
    if (form[name].value === value) form[name].value = before;
  }
  proposed = {};
  for (const [name, value] of answersOf(proposal)) {
    proposed[name] = { value: `${value}`, before: form[name].value };
    form[name].value = value;
  }
}

function showTaken() {
  for (const proposal of offered()) proposal.setAttribute("aria-pressed", isTaken(proposal));
}

// The proposals are rendered again at each answer, and a screen reader needs only a new total.
function sayEstimate() {
  const estimate = document.getElementById("estimate")?.innerText ?? "";
  if (spoken.textContent !== estimate) spoken.textContent = estimate;
}

function replan() {
  showTaken();
  htmx.trigger(proposals, "replan");
}

proposals.addEventListener("click", ({ target }) => {
  const proposal = target.closest("[data-answers]");
  if (!proposal) return;
  take(proposal);
  following = proposal === offered()[0];
  replan();
});

proposals.addEventListener("htmx:afterSwap", () => {
  const before = answers();
  if (following) take(offered()[0]);
  if (answers() !== before) return replan(); // for the total of those new answers
  showTaken();
  sayEstimate();
  if (document.activeElement === form.minutes) proposals.scrollIntoView({ block: "nearest" });
});

form.addEventListener("input", ({ target }) => {
  if (answersOf(offered()[0]).some(([name]) => name === target.name)) following = false;
  if (["radio", "number"].includes(target.type)) replan();
});

// A zone that the list lacks leaves it empty, and the organiser is asked.
form.time_zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
following = isTaken(offered()[0]);
showTaken();
