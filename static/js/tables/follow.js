// Leaves the page when its game ends while it is open: to the next game of the match, or
// back to the tournament after the seconds that the link gives. A page that was opened later offers
// the link, and stays where it is.

const link = () => document.querySelector("[data-follow]");

let staying = Boolean(link());

document.addEventListener("live:updated", () => {
  if (staying || !link()) return;
  staying = true;
  const { href, dataset } = link();
  setTimeout(() => location.replace(href), Number(dataset.follow) * 1000);
});
