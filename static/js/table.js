import "./moves.js";
import "./motion.js";
import "./follow.js";
import "./reactions.js";
