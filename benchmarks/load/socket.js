// The least that a WebSocket client needs, so that the load costs little, and the same for every system.
import { randomBytes } from "node:crypto";
import { connect } from "node:net";

const [TEXT, BINARY, CLOSE, PING, PONG] = [1, 2, 8, 9, 10];

export class Socket {
  /** Every socket, for counting bytes. */
  static all = [];

  /** `hear` gets each message as a buffer. Losing the socket ends the run. */
  constructor(port, path, hear) {
    this.hear = hear;
    this.unread = null;
    this.stream = connect({ host: "127.0.0.1", port, noDelay: true });
    this.stream.on("close", () => {
      throw new Error(`The server closed a socket to ${path}`);
    });
    this.stream.on("data", (bytes) => this.read(this.unread ? Buffer.concat([this.unread, bytes]) : bytes));
    this.opened = new Promise((open) => (this.open = open));
    const headers = [
      `GET ${path} HTTP/1.1`,
      `Host: 127.0.0.1:${port}`,
      "Upgrade: websocket",
      "Connection: Upgrade",
      `Sec-WebSocket-Key: ${randomBytes(16).toString("base64")}`,
      "Sec-WebSocket-Version: 13",
      "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits", // As browsers offer. No server takes it.
    ];
    this.stream.write(`${headers.join("\r\n")}\r\n\r\n`);
    Socket.all.push(this);
  }

  /** Under 64 KiB. The mask is all zeros. */
  send(message, kind = typeof message === "string" ? TEXT : BINARY) {
    const body = Buffer.from(message);
    const length = body.length < 126 ? [128 | body.length] : [128 | 126, body.length >> 8, body.length & 255];
    this.stream.write(Buffer.concat([Buffer.from([128 | kind, ...length, 0, 0, 0, 0]), body]));
  }

  /** One read may hold several frames, or part of one. */
  read(bytes) {
    let at = 0;
    if (this.open) {
      this.unread = bytes;
      if (!bytes.includes("\r\n\r\n")) return;
      at = bytes.indexOf("\r\n\r\n") + 4;
      const answer = bytes.latin1Slice(0, at);
      if (!answer.startsWith("HTTP/1.1 101") || answer.includes("deflate")) throw new Error(answer);
      this.open();
      this.open = null;
    }
    while (bytes.length - at >= 2) {
      const short = bytes[at + 1] & 127;
      const start = at + (short === 126 ? 4 : short === 127 ? 10 : 2);
      if (start > bytes.length) break;
      const end =
        start + (short === 126 ? bytes.readUInt16BE(at + 2) : short === 127 ? bytes.readUInt32BE(at + 6) : short);
      if (end > bytes.length) break;
      const [kind, body] = [bytes[at] & 15, bytes.subarray(start, end)];
      at = end;
      if (kind === PING) this.send(body, PONG);
      else if (kind < CLOSE) this.hear(body);
    }
    this.unread = at < bytes.length ? bytes.subarray(at) : null;
  }
}
