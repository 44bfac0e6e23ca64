// WebSockets, for client/browser/socket.c to poll.
import { bytesAt, textAt } from "./core";

const NOTHING = -1;
const OPENED = -2;
const CLOSED = -3;
const CHANNEL_PLAY = 1;
/** Two seconds' worth. The server has taken the ship out of the run by then. */
const UNREAD_SNAPSHOTS_MAX = 60;

class Connection {
  readonly socket: WebSocket;
  events: (Uint8Array | typeof OPENED | typeof CLOSED)[] = [];
  closeCode = 0;
  unreadSnapshots = 0;

  constructor(url: URL) {
    this.socket = new WebSocket(url);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.events.push(OPENED);
    this.socket.onmessage = (event: MessageEvent<ArrayBuffer>) => {
      this.take(new Uint8Array(event.data));
    };
    this.socket.onclose = (event) => {
      this.closeCode = event.code;
      this.events.push(CLOSED);
    };
  }

  /** A hidden tab draws no frames, and so reads nothing. It hangs up, and redials once it shows. */
  private take(message: Uint8Array): void {
    this.events.push(message);
    if (message[0] === CHANNEL_PLAY && ++this.unreadSnapshots > UNREAD_SNAPSHOTS_MAX) {
      this.close();
      this.events = [CLOSED];
    }
  }

  close(code?: number): void {
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close(code);
  }
}

const connections = new Map<number, Connection>();
let lastId = 0;

export const socketImports = {
  socket_open(relativeUrl: number): number {
    const url = new URL(textAt(relativeUrl), location.href);
    url.protocol = url.protocol.replace("http", "ws");
    connections.set(++lastId, new Connection(url));
    return lastId;
  },
  socket_receive(id: number, buffer: number, size: number): number {
    const connection = connections.get(id);
    const event = connection?.events.shift() ?? NOTHING;
    if (connection) connection.unreadSnapshots = 0;
    if (typeof event === "number") return event;
    const message = event.subarray(0, size);
    bytesAt(buffer).set(message);
    return message.length;
  },
  socket_send(id: number, message: number, size: number): void {
    const socket = connections.get(id)?.socket;
    if (socket?.readyState === WebSocket.OPEN) socket.send(bytesAt(message, size).slice());
  },
  socket_backlog: (id: number): number => connections.get(id)?.socket.bufferedAmount ?? 0,
  socket_close_code: (id: number): number => connections.get(id)?.closeCode ?? 0,
  socket_close(id: number, code: number): void {
    connections.get(id)?.close(code);
    connections.delete(id);
  },
};
