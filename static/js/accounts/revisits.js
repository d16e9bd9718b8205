// Back or Reload asks afresh for a page that answered a form, and does not offer to send it again.

history.replaceState(history.state, "", location.href);
