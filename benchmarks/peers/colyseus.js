// node colyseus.js PORT: the game on Colyseus, which sends each patch at once instead of every 50 ms.
const { Room, Server } = require("@colyseus/core");
const { schema, StateView } = require("@colyseus/schema");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const { legal, move, tokens } = require("./game");

const OWNER = 1;
const secret = () => ({ type: "uint16", view: OWNER });
const Token = schema({
  id: "uint8",
  name: "string",
  owner: "uint8",
  x: "uint8",
  y: "uint8",
  facing: "uint8",
  size: "uint8",
  color: "string",
  alive: "boolean",
  hp: secret(),
  ac: secret(),
  stamina: secret(),
});
const State = schema({ tokens: { map: Token } });

class Grid extends Room {
  onCreate() {
    this.state = new State();
    for (const token of tokens()) this.state.tokens.set(String(token.id), Object.assign(new Token(), token));
    this.patchRate = null;
    this.onMessage("m", (client, [id, x, y]) => {
      const token = this.state.tokens.get(String(id));
      if (!legal(token, client.userData.seat, x, y)) throw new Error("illegal move");
      move(token, x, y);
      this.broadcastPatch();
    });
  }

  onJoin(client, { seat }) {
    client.userData = { seat };
    if (seat === null) return; // Spectators share the public encoding.
    client.view = new StateView();
    for (const token of this.state.tokens.values()) if (token.owner === seat) client.view.add(token, OWNER);
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("grid", Grid).filterBy(["table"]);
server.listen(Number(process.argv[2]), "127.0.0.1").then(() => console.log("READY"));
