// Shows each moment in the viewer's own time zone, and tells the server when their day begins.

const secure = location.protocol === "https:" ? "; secure" : "";
document.cookie = `tablee_utc_offset=${-new Date().getTimezoneOffset()}; path=/; samesite=lax${secure}`;

const HOUR = { hour: "numeric", minute: "2-digit" };
const FORMATS = {
  hour: HOUR,
  day: { day: "numeric", month: "long", year: "numeric" },
  moment: { weekday: "short", day: "numeric", month: "short", ...HOUR },
};

const language = document.documentElement.lang;
const locale = navigator.languages.find((own) => own.startsWith(`${language}-`)) ?? { en: "en-GB" }[language] ?? language;

// Browsers write "1 mai, 14:05" where French has "1er mai, 14 h 05".
const inGoodFrench = (text) => text.replace(/\b1(?= \p{L}{3})/u, "1er").replace(/0?(\d+):(\d\d)/, "$1\xa0h\xa0$2");

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const moment = new Date(time.dateTime);
    const format = { ...FORMATS[time.dataset.local] };
    if (format.month && moment.getFullYear() !== new Date().getFullYear()) format.year = "numeric";
    const text = moment.toLocaleString(locale, format);
    time.textContent = language === "fr" ? inGoodFrench(text) : text;
    delete time.dataset.local;
  }
}

document.addEventListener("live:updated", showLocalTimes);
showLocalTimes();
