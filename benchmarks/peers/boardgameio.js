// node boardgameio.js PORT: the game on boardgame.io, in memory and without undo.
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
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

const server = Server({ games: [grid], origins: [] });
// `run` takes no host, and would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, done) => listen(port, "127.0.0.1", done);
server.run(Number(process.argv[2]), () => console.log("READY"));
