/** What the client needs of a WebSocket, which browsers and Node provide differently. */
export interface Socket {
  send(bytes: Uint8Array): void;
  close(): void;
}

export interface SocketListener {
  opened(): void;
  received(bytes: Uint8Array): void;
  failed(cause: string): void;
}
