// The peers' protocols. Their updates are counted, and not decoded.
import game from "../peers/game.js";
import { Socket } from "./socket.js";
import { SEATS, Table } from "./table.js";

class PeerTable extends Table {
  async join() {
    this.name = `table-${this.number}`;
    this.seats = [];
    for (let n = 0; n < this.clients; n++) this.seats.push(await this.sit(this.plan.ports[0], n < SEATS ? n : null));
  }

  prepare() {
    const command = game.command(this.sent);
    const message = this.encode(command);
    return { kind: "move", send: () => this.seats[command.seat].send(message) };
  }
}

const emitted = (...event) => `42/grid,${JSON.stringify(event)}`;

/** Socket.IO 4, on a WebSocket from the start. */
export class BoardgameioTable extends PeerTable {
  sit(port, seat) {
    const path = "/socket.io/?EIO=4&transport=websocket";
    const updated = this.listener();
    return new Promise((seated) => {
      const socket = new Socket(port, path, (message) => {
        const opening = message.latin1Slice(0, Math.min(16, message.length));
        if (opening === '42/grid,["update') updated();
        else if (opening.startsWith('42/grid,["sync')) seated(socket);
        else if (opening.startsWith("40/grid"))
          socket.send(emitted("sync", this.name, seat?.toString() ?? null, null, SEATS));
        else if (opening.startsWith("0")) socket.send("40/grid,");
        else if (opening === "2") socket.send("3");
      });
    });
  }

  encode({ seat, token, x, y }) {
    const playerID = String(seat);
    const action = { type: "MAKE_MOVE", payload: { type: "move", args: [token, x, y], playerID } };
    return emitted("update", action, this.sent, this.name, playerID);
  }
}

const [JOIN_ROOM, ROOM_DATA, ROOM_STATE, ROOM_STATE_PATCH] = [10, 13, 14, 15];

export class ColyseusTable extends PeerTable {
  async sit(port, seat) {
    const answer = await fetch(`http://127.0.0.1:${port}/matchmake/joinOrCreate/grid`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ table: this.name, seat }),
    });
    const { room, sessionId } = await answer.json();
    const path = `/${room.processId}/${room.roomId}?sessionId=${sessionId}`;
    const updated = this.listener();
    return new Promise((seated) => {
      const socket = new Socket(port, path, ([code]) => {
        if (code === ROOM_STATE_PATCH) updated();
        else if (code === JOIN_ROOM) socket.send([JOIN_ROOM]);
        else if (code === ROOM_STATE) seated(socket);
      });
    });
  }

  /** In MessagePack, "m" and an array of three small numbers. */
  encode({ token, x, y }) {
    return [ROOM_DATA, 0xa1, "m".charCodeAt(0), 0x93, token, x, y];
  }
}
