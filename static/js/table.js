import "./moves.js";
import "./motion.js";
import "./follow.js";
