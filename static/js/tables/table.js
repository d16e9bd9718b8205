import "./offers.js"; // first, since the others look for its marks as they load
import "./moves.js";
import "./motion.js";
import "../coach/coach.js";
import "../learning/panel.js";
import "./follow.js";
import "./reactions.js";
import "./catching-up.js";
import "./next-game.js";
import "./coming-back.js";
import "../accessibility/arrows.js";
import "./hearing.js";
