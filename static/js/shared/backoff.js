// How long to wait before asking the server again. No two pages wait alike, or a whole school
// would come back in the same second.

const jittered = (delay) => delay * (0.5 + Math.random());

// Twice as long after each failure in a row.
export const afterFailures = (failures, first, longest) => jittered(Math.min(first * 2 ** failures, longest));

// A server that was slow to answer is left alone for longer.
export const afterAnswer = (usual, took) => jittered(Math.max(usual, Math.min(2 * took, 15_000)));
