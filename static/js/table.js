import "./moves.js";
import "./motion.js";
