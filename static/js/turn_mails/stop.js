// The tap on the mail's link is the only one. A page that is only preloaded is never visible.

const stop = () => document.hidden || document.getElementById("stop-mails").submit();

document.addEventListener("visibilitychange", stop);
stop();
