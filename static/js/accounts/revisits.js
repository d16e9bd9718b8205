// Makes Back and Reload fetch a page that answered a form, instead of sending the form again.

history.replaceState(history.state, "", location.href);
