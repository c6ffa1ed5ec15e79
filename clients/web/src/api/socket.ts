import { serverPath } from "../lib/serverPath";
import type { ClientMessage, ServerMessage } from "../wire/types";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
const HEARTBEAT_MS = 15_000;
const PATIENCE_MS = 8000;
const PATIENCE_ON_WAKING_MS = 1500;

interface Listener {
  opened(): void;
  received(message: ServerMessage): void;
  lost(): void;
}

/**
 * `ReconnectingSocket` is a WebSocket that reconnects by itself, also when it has died without closing, as on a
 * sleeping phone.
 */
export class ReconnectingSocket {
  private current: WebSocket | null = null;
  private failures = 0;
  private retry?: number;
  private deadline?: number;
  private readonly heartbeat = setInterval(() => this.probe(PATIENCE_MS), HEARTBEAT_MS);
  private readonly waking = new AbortController();

  constructor(private readonly listener: Listener) {
    const wake = () => document.hidden || this.probe(PATIENCE_ON_WAKING_MS);
    document.addEventListener("visibilitychange", wake, { signal: this.waking.signal });
    addEventListener("online", wake, { signal: this.waking.signal });
    this.connect();
  }

  send(message: ClientMessage): void {
    if (this.current?.readyState === WebSocket.OPEN) this.current.send(JSON.stringify(message));
  }

  closeForGood(): void {
    clearInterval(this.heartbeat);
    this.waking.abort();
    this.abandon();
  }

  private connect(): void {
    this.abandon();
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${serverPath("ws")}`);
    socket.onopen = () => this.listener.opened();
    socket.onclose = () => this.reconnect();
    socket.onmessage = (event) => {
      clearTimeout(this.deadline);
      try {
        const message: ServerMessage = JSON.parse(event.data);
        this.listener.received(message);
        if (message.type === "snapshot") this.failures = 0;
      } catch (error) {
        // The message may be half applied, and later patches would build on that. A new connection gets a snapshot.
        this.reconnect();
        throw error;
      }
    };
    this.current = socket;
    this.expectMessageWithin(PATIENCE_MS);
  }

  private reconnect(): void {
    this.abandon();
    this.listener.lost();
    const pause = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LAST_RETRY_MS);
    this.retry = setTimeout(() => this.connect(), pause * (0.5 + Math.random() / 2));
  }

  private probe(timeoutMs: number): void {
    if (!this.current) this.connect();
    if (this.current?.readyState !== WebSocket.OPEN) return;
    this.send({ type: "ping", id: "ping" });
    this.expectMessageWithin(timeoutMs);
  }

  private expectMessageWithin(timeoutMs: number): void {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.reconnect(), timeoutMs);
  }

  private abandon(): void {
    clearTimeout(this.retry);
    clearTimeout(this.deadline);
    if (!this.current) return;
    this.current.onopen = this.current.onclose = this.current.onmessage = null;
    this.current.close();
    this.current = null;
  }
}
