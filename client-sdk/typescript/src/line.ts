import { openSocket } from "#socket";

import { decode } from "./encoding.js";
import { ProtocolError } from "./errors.js";
import type { Socket } from "./socket.js";
import { DisconnectReason, type ServerMessage } from "./wire.js";

export interface Disconnection {
  /** Unspecified when the connection failed without a word from the server. */
  reason: DisconnectReason;
  message: string;
  willReconnect: boolean;
}

interface LineListener {
  opened(): void;
  received(message: ServerMessage): void;
  lost(why: Disconnection): void;
}

const firstDelayS = 0.2;
const mostDoublings = 5;
const beatsToTimeOut = 4;

/** One socket after another, to the same server. */
export class Line {
  stage: "connecting" | "open" | "waiting" | "closed" = "connecting";
  bytesReceived = 0;
  lastSentMs = 0;
  #socket: Socket | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #silentBeats = 0;
  #failuresInARow = 0;

  constructor(
    private readonly options: { url: string; reconnect: boolean; timeoutS: number },
    private readonly listener: LineListener,
  ) {
    this.#connect();
  }

  noteWelcome(): void {
    this.stage = "open";
    this.#failuresInARow = 0;
  }

  send(bytes: Uint8Array): void {
    this.lastSentMs = performance.now();
    this.#socket?.send(bytes);
  }

  fail(cause: string): void {
    const what = this.stage === "open" ? "lost the connection to" : "cannot connect to";
    this.lose(DisconnectReason.UNSPECIFIED, `${what} ${this.options.url}: ${cause}`, true);
  }

  lose(reason: DisconnectReason, message: string, retry: boolean): void {
    if (!this.#socket) return;
    this.close();
    const willReconnect = retry && this.options.reconnect;
    if (willReconnect) {
      // Jittered, so that a restarted server is not met by all of its clients at once.
      const delayS = firstDelayS * 2 ** Math.min(this.#failuresInARow++, mostDoublings);
      this.stage = "waiting";
      this.#timer = setTimeout(() => this.#connect(), delayS * (500 + 500 * Math.random()));
    }
    this.listener.lost({ reason, message, willReconnect });
  }

  close(): void {
    const socket = this.#socket;
    this.stage = "closed";
    this.#socket = undefined;
    clearTimeout(this.#timer);
    socket?.close();
  }

  #connect(): void {
    const socket: Socket = openSocket(this.options.url, {
      opened: () => this.#socket === socket && this.listener.opened(),
      received: (bytes) => this.#socket === socket && this.#receive(bytes),
      failed: (cause) => this.#socket === socket && this.fail(cause),
    });
    this.stage = "connecting";
    this.#socket = socket;
    this.#silentBeats = 0;
    this.#beat();
  }

  // Silence is counted in beats, so that a program that was held up in a debugger does not blame the server.
  #beat(): void {
    if (this.#silentBeats++ > beatsToTimeOut) return this.fail("the server does not answer");
    this.#timer = setTimeout(() => this.#beat(), (1000 * this.options.timeoutS) / beatsToTimeOut);
  }

  #receive(bytes: Uint8Array): void {
    this.bytesReceived += bytes.length;
    this.#silentBeats = 0;
    try {
      this.listener.received(decode(bytes));
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.fail(error.message);
    }
  }
}
