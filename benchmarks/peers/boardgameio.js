// node boardgameio.js PORT [--store] [--deflate=alone|context]: the game on boardgame.io, without undo.
// As it comes, it keeps games in memory and compresses nothing.
const { parseArgs } = require("node:util");
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server, SocketIO } = require("boardgame.io/server");
const { legal, move, tokens } = require("./game");

const outside = ({ id, name, owner, x, y, facing, size, color, alive }) => ({
  id,
  name,
  owner,
  x,
  y,
  facing,
  size,
  color,
  alive,
});

const grid = {
  name: "grid",
  disableUndo: true,
  setup: () => ({ tokens: tokens() }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    move: {
      client: false,
      move: ({ G, playerID }, id, x, y) => {
        if (!legal(G.tokens[id], Number(playerID), x, y)) return INVALID_MOVE;
        move(G.tokens[id], x, y);
      },
    },
  },
  playerView: ({ G, playerID }) => ({
    tokens: G.tokens.map((token) => (String(token.owner) === playerID ? token : outside(token))),
  }),
};

const options = { store: { type: "boolean" }, deflate: { type: "string" } };
const { store, deflate } = parseArgs({ args: process.argv.slice(3), options }).values;
const perMessageDeflate = { threshold: 0, serverNoContextTakeover: deflate === "alone" };
const server = Server({
  games: [grid],
  origins: [],
  db: store && new FlatFile({ dir: "games" }),
  transport: deflate && new SocketIO({ socketOpts: { perMessageDeflate } }),
});
// `run` takes no host, and would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, done) => listen(port, "127.0.0.1", done);
server.run(Number(process.argv[2]), () => console.log("READY"));
