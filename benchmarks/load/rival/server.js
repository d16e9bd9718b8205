// A trivial game of four on boardgame.io, with its disk store: node server.js PORT FOLDER MOVES
const { FlatFile, Origins, Server } = require("boardgame.io/server");
const storage = require("node-persist");

const [port, dir, length] = process.argv.slice(2);

const counting = {
  name: "counting",
  setup: () => ({ count: 0 }),
  moves: { add: ({ G }) => void (G.count += 1) },
  turn: { minMoves: 1, maxMoves: 1 },
  endIf: ({ G }) => G.count >= Number(length) || undefined,
};

const { app, db } = Server({
  games: [counting],
  db: new FlatFile({ dir, logging: false }),
  origins: [Origins.LOCALHOST],
});
db.connect().then(() => {
  // Every two minutes node-persist reads all its files for expired keys, outside FlatFile's queues,
  // and dies on one that is being written. Nothing expires here, and that work is no part of a move.
  storage.stopExpiredKeysInterval();
  app.listen(Number(port), "127.0.0.1"); // its own `run` would listen on every address
});
