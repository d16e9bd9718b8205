// The form of a tournament: the organiser's time zone, its dates in words, and proposals that answer other questions.

const form = document.getElementById("organising");
const proposals = document.getElementById("proposals");
const spoken = document.getElementById("spoken-estimate");

const offered = () => [...proposals.querySelectorAll("[data-answers]")];
const answers = () => `${new URLSearchParams(new FormData(form))}`;
const answersOf = (proposal) => Object.entries(JSON.parse(proposal.dataset.answers));
const isTaken = (proposal) => answersOf(proposal).every(([name, value]) => form[name].value === `${value}`);

let proposed = {}; // what a proposal filled in, which the next takes back
let following = true; // until the organiser types one of its numbers, or takes another proposal
const own = new Map(); // the buttons that they have pressed themselves

const disagreements = (proposal) => answersOf(proposal).filter(([name, value]) => own.has(name) && own.get(name) !== `${value}`);
const recommended = () => offered().find((proposal) => !disagreements(proposal).length);

function take(proposal) {
  const familySize = form.family_size?.value;
  for (const [name, { value, before }] of Object.entries(proposed)) {
    if (form[name].value === value) form[name].value = before;
  }
  proposed = {};
  for (const [name, value] of answersOf(proposal)) {
    proposed[name] = { value: `${value}`, before: form[name].value };
    form[name].value = value;
  }
  // The gauge of the ticked families follows their size, and a script's change fires no event.
  if (form.family_size?.value !== familySize) htmx.trigger(form.family_size[0], "change");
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
  for (const [name] of disagreements(proposal)) own.delete(name);
  take(proposal);
  following = proposal === recommended();
  replan();
});

proposals.addEventListener("htmx:afterSwap", () => {
  const before = answers();
  if (following && recommended()) take(recommended());
  if (answers() !== before) return replan(); // for the total of those new answers
  showTaken();
  sayEstimate();
  if (document.activeElement === form.minutes) proposals.scrollIntoView({ block: "nearest" });
});

// Another group's deck of the week has taken the place of the game's options.
form.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "game-options") replan();
});

form.addEventListener("input", ({ target }) => {
  if (target.closest(".when-timed") || target.name === "timed") return htmx.trigger("#series", "redate");
  if (target.name === "table_size") form.preferred_size.value = target.value;
  if (target.type === "radio") own.set(target.name, target.value);
  else if (answersOf(offered()[0]).some(([name]) => name === target.name)) following = false;
  if (["radio", "checkbox", "number"].includes(target.type)) replan();
});

// A zone that the list lacks leaves it empty, and the organiser is asked.
form.time_zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
following = isTaken(offered()[0]);
showTaken();
