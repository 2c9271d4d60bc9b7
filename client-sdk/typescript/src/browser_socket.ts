import type { Socket, SocketListener } from "./socket.js";

export function openSocket(url: string, listener: SocketListener): Socket {
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => listener.opened();
  socket.onmessage = (event: MessageEvent<ArrayBuffer>) => listener.received(new Uint8Array(event.data));
  socket.onclose = (event) => listener.failed(event.reason || "the socket closed");
  return socket;
}
