import { WebSocket } from "ws";

import type { Socket, SocketListener } from "./socket.js";

export function openSocket(url: string, listener: SocketListener): Socket {
  // As in a browser, code that awaits one message then runs before the next is handled.
  const socket = new WebSocket(url, { perMessageDeflate: false, allowSynchronousEvents: false });
  socket.on("open", () => listener.opened());
  socket.on("message", (bytes: Buffer) => listener.received(bytes));
  socket.on("error", (error) => listener.failed(error.message));
  socket.on("close", (_code, reason) => listener.failed(reason.toString() || "the socket closed"));
  return socket;
}
