import { WebSocket } from "ws";

import type { Socket, SocketListener } from "./socket.js";

export function openSocket(url: string, listener: SocketListener): Socket {
  const socket = new WebSocket(url, { perMessageDeflate: false });
  socket.on("open", () => listener.opened());
  socket.on("message", (bytes: Buffer) => listener.received(bytes));
  socket.on("error", (error) => listener.failed(error.message));
  socket.on("close", (_code, reason) => listener.failed(reason.toString() || "the socket closed"));
  return socket;
}
