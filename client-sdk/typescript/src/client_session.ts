import { openSocket } from "#socket";

import { Backoff } from "./backoff.js";
import { decode } from "./encoding.js";
import { ProtocolError } from "./errors.js";
import type { Socket } from "./socket.js";
import { DisconnectReason, type Disconnect, type Redirect, type ServerMessage } from "./wire.js";

export interface Disconnection {
  /** Unspecified when the connection failed without a word from the server. */
  reason: DisconnectReason;
  message: string;
  willReconnect: boolean;
  /** Where the client is following its avatar to, if it is. */
  redirect?: Redirect;
}

interface SessionListener {
  opened(): void;
  received(message: ServerMessage): void;
  lost(why: Disconnection): void;
}

const beatsToTimeOut = 4;

/** Opening a socket to a malformed one would throw in a timer, where nobody could catch it. */
function isSocketUrl(url: string): boolean {
  try {
    return new URL(url).hash === "";
  } catch {
    return false;
  }
}

/** One socket after another, to the server that has the avatar. */
export class ClientSession {
  stage: "connecting" | "open" | "waiting" | "closed" = "connecting";
  bytesReceived = 0;
  lastSentMs = 0;
  #socket: Socket | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #silentBeats = 0;
  readonly #backoff = new Backoff();
  #connectedAtMs = 0;
  #url: string;

  constructor(
    private readonly options: { url: string; reconnect: boolean; timeoutS: number },
    private readonly listener: SessionListener,
  ) {
    this.#url = options.url;
    this.#connect();
  }

  noteWelcome(): void {
    this.stage = "open";
  }

  send(bytes: Uint8Array): void {
    this.lastSentMs = performance.now();
    this.#socket?.send(bytes);
  }

  fail(cause: string): void {
    const what = this.stage === "open" ? "lost the connection to" : "cannot connect to";
    const url = this.#url;
    // The zone may have moved, and the first server can tell where to.
    if (this.stage !== "open") this.#url = this.options.url;
    this.lose(DisconnectReason.UNSPECIFIED, `${what} ${url}: ${cause}`, true);
  }

  /** Follows a redirect, but never out of TLS, where the token could be read. */
  takeDisconnect({ reason, message, retry, redirect }: Disconnect): void {
    const schemes = /^(wss|https):/i.test(this.options.url) ? /^wss:\/\// : /^wss?:\/\//;
    if (!redirect || !schemes.test(redirect.url) || !isSocketUrl(redirect.url))
      return this.lose(reason, message, retry);
    this.#url = redirect.url;
    this.lose(reason, message, true, redirect);
  }

  lose(reason: DisconnectReason, message: string, retry: boolean, redirect?: Redirect): void {
    if (!this.#socket) return;
    if (this.stage === "open")
      this.#backoff.noteLoginEnded((performance.now() - this.#connectedAtMs) / 1000, redirect !== undefined);
    this.close();
    const willReconnect = retry && (this.options.reconnect || redirect !== undefined);
    if (willReconnect) {
      this.stage = "waiting";
      this.#timer = setTimeout(() => this.#connect(), 1000 * this.#backoff.nextDelayS());
    }
    this.listener.lost({ reason, message, willReconnect, ...(redirect && { redirect }) });
  }

  close(): void {
    const socket = this.#socket;
    this.stage = "closed";
    this.#socket = undefined;
    clearTimeout(this.#timer);
    socket?.close();
  }

  #connect(): void {
    const socket: Socket = openSocket(this.#url, {
      opened: () => this.#socket === socket && this.listener.opened(),
      received: (bytes) => this.#socket === socket && this.#receive(bytes),
      failed: (cause) => this.#socket === socket && this.fail(cause),
    });
    this.stage = "connecting";
    this.#socket = socket;
    this.#connectedAtMs = performance.now();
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
