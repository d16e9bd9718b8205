import "./live.js";
import "./countdowns.js";
