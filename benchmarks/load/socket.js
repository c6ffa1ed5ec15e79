// The least that a WebSocket client needs, so that the load costs little, and the same for every system.
import { randomBytes } from "node:crypto";
import { connect } from "node:net";
import { constants, inflateRawSync } from "node:zlib";

const [TEXT, BINARY, CLOSE, PING, PONG] = [1, 2, 8, 9, 10];
const [COMPRESSED, WINDOW] = [64, 32_768];
const FLUSH = Buffer.from([0, 0, 255, 255]);

/** Undoes permessage-deflate (RFC 7692). `dictionary` is what the sender may refer back to. */
const inflated = (body, dictionary) =>
  inflateRawSync(Buffer.concat([body, FLUSH]), { dictionary, finishFlush: constants.Z_SYNC_FLUSH });

/** The latest message that was compressed by itself. An audience is sent the same one, and it is inflated once. */
let latest = { body: Buffer.alloc(0) };

export class Socket {
  /** Every socket, for counting bytes. */
  static all = [];

  /** The bytes of all its messages, once inflated. */
  rawBytes = 0;

  /** `hear` gets each message as a buffer. It offers to deflate, as browsers do. Losing the socket ends the run. */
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
      "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits",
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
      if (!answer.startsWith("HTTP/1.1 101")) throw new Error(answer);
      this.keepsContext = !answer.includes("server_no_context_takeover");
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
      const [kind, payload] = [bytes[at] & 15, bytes.subarray(start, end)];
      const body = bytes[at] & COMPRESSED ? this.inflate(payload) : payload;
      this.rawBytes += body.length;
      at = end;
      if (kind === PING) this.send(body, PONG);
      else if (kind < CLOSE) this.hear(body);
    }
    this.unread = at < bytes.length ? bytes.subarray(at) : null;
  }

  inflate(body) {
    if (this.keepsContext) {
      const message = inflated(body, this.context);
      this.context = Buffer.concat([this.context ?? Buffer.alloc(0), message]).subarray(-WINDOW);
      return message;
    }
    if (!latest.body.equals(body)) latest = { body, message: inflated(body) };
    return latest.message;
  }
}
