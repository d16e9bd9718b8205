// Shows each moment in the viewer's own time zone, which the server does not know.

const HOUR = { hour: "numeric", minute: "2-digit" };
const FORMATS = {
  hour: HOUR,
  day: { day: "numeric", month: "long", year: "numeric" },
  moment: { weekday: "short", day: "numeric", month: "short", ...HOUR },
};

function showLocalTimes() {
  const language = document.documentElement.lang;
  const locale = navigator.languages.find((own) => own.startsWith(language)) ?? language;
  for (const time of document.querySelectorAll("time[data-local]")) {
    const moment = new Date(time.dateTime);
    const format = { ...FORMATS[time.dataset.local] };
    if (format.month && moment.getFullYear() !== new Date().getFullYear()) format.year = "numeric";
    time.textContent = moment.toLocaleString(locale, format);
    delete time.dataset.local;
  }
}

document.addEventListener("live:updated", showLocalTimes);
showLocalTimes();
