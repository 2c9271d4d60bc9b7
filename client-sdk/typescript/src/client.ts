import { PendingCalls, restoredId } from "./pending_calls.js";
import { Calls, type Call } from "./calls.js";
import { encode } from "./encoding.js";
import type { Entity, Point } from "./entity.js";
import { ConnectionLost, ProtocolError } from "./errors.js";
import { ClientSession, type Disconnection } from "./client_session.js";
import { Predictor } from "./predictor.js";
import { RenderClock } from "./render_clock.js";
import { TileMap } from "./tile_map.js";
import { View, type ViewEvents } from "./view.js";
import * as v1 from "./wire.js";

export interface Options {
  /** `ws://127.0.0.1:7780/ws` by default. */
  url?: string;
  /** `player` by default. */
  role?: "player" | "spectator" | "host";
  token?: string;
  /** For a server with no secret, or with a host's token. */
  name?: string;
  /** For a host: take an avatar too. */
  play?: boolean;
  /** True by default. */
  reconnect?: boolean;
  /** A server that is silent for this long counts as lost. 10 by default. */
  timeoutS?: number;
  /** Ask for the whole map however large, and for no pieces. An avatar on a 3D level is then not predicted. */
  wholeMap?: boolean;
}

export interface ClientEvents extends ViewEvents {
  /** After each login and each reload. */
  welcome: [welcome: v1.Welcome];
  /** A piece of the map has come or, if it has no `content`, gone. `map` already shows that. */
  piece: [piece: v1.MapPiece];
  /** Once a tick, after the view's events. */
  update: [];
  /** After `verify`. */
  checksum: [matches: boolean];
  outcome: [outcome: v1.Outcome];
  /** What the avatar was told. A puppet's comes as a notice. */
  statement: [statement: v1.Statement];
  mind: [picture: v1.MindPicture];
  notice: [notice: v1.Notice];
  intent: [intent: v1.Intent];
  disconnect: [why: Disconnection];
}

const protocolVersion = 1;
const roles = { player: v1.Role.PLAYER, spectator: v1.Role.SPECTATOR, host: v1.Role.HOST };
const nowS = () => performance.now() / 1000;
const ignore = () => undefined;

/**
 * One login to a server. It connects at once, keeps the connection from going idle, and after a break reconnects and
 * restores its watched area, watched mind, watched intents and subscription.
 */
export class Client extends Calls<ClientEvents> {
  readonly view = new View();
  /** For the next login. */
  token: string;

  readonly #session: ClientSession;
  readonly #calls = new PendingCalls();
  readonly #clock = new RenderClock();
  #predictor = new Predictor();
  #welcome: v1.Welcome | undefined;
  #map: TileMap | undefined;
  #paused = false;
  #whyClosed = "the client is closed";

  constructor(options: Options = {}) {
    super();
    const { url = "ws://127.0.0.1:7780/ws", token = "", reconnect = true, timeoutS = 10 } = options;
    this.token = token;
    this.#session = new ClientSession(
      { url, reconnect, timeoutS },
      {
        opened: () => this.#sayHello(options),
        received: (message) => this.#take(message),
        lost: (why) => this.#noteLoss(why),
      },
    );
  }

  /** Resolves once logged in, with the first view. Fails when the login is refused, or the client gives up. */
  async ready(): Promise<void> {
    for (;;) {
      // The first update of a connection comes before the answer to a second call.
      try {
        await this.call({ case: "ping", value: {} });
        await this.call({ case: "ping", value: {} });
        return;
      } catch (error) {
        if (this.isClosed) throw error;
      }
    }
  }

  /** Welcomed, on the present connection. */
  get isConnected(): boolean {
    return this.#session.stage === "open";
  }

  /** For good. */
  get isClosed(): boolean {
    return this.#session.stage === "closed";
  }

  get isPaused(): boolean {
    return this.#paused;
  }

  /** The latest, without its map. */
  get welcome(): v1.Welcome | undefined {
    return this.#welcome;
  }

  get map(): TileMap | undefined {
    return this.#map;
  }

  /** Undefined while it is dead. */
  get avatar(): Entity | undefined {
    return this.view.find(this.#welcome?.avatar ?? 0n);
  }

  get bytesReceived(): number {
    return this.#session.bytesReceived;
  }

  /** The moment to draw now: about a tick behind the last update, and running evenly when updates do not. */
  renderTick(): number {
    return this.#clock.renderTick(nowS());
  }

  /** One tick of walking. Returns the input's number, or 0 when not connected. */
  steer(x: number, y: number): number {
    if (!Number.isFinite(Math.fround(x) + Math.fround(y))) throw new RangeError(`(${x}, ${y}) is not a direction`);
    if (!this.isConnected) return 0;
    const number = this.#predictor.addInput(x, y);
    this.#session.send(encode({ case: "input", value: { number, x, y } }));
    return number;
  }

  /** The last that the server has applied or skipped. */
  get lastInput(): number {
    return this.#predictor.lastApplied;
  }

  /** Exactly where the avatar is, by the last update. */
  get ownPlace(): Point | undefined {
    return this.#predictor.place;
  }

  /** Where it will be once the server has applied every input sent. */
  predictedPlace(): Point | undefined {
    if (!this.#map || !this.#welcome) return undefined;
    if (this.avatar?.link) return this.ownPlace;
    return this.#predictor.predict(this.#map, this.view, this.#welcome.tickRate);
  }

  /** Makes any call. One made while not connected waits, and fails if the next welcome has another history. */
  override async call(call: Call, key = ""): Promise<v1.Response> {
    if (this.isClosed) throw new ConnectionLost(this.#whyClosed);
    const { bytes, response } = this.#calls.add(call, key, this.isConnected);
    if (this.isConnected) this.#session.send(bytes);
    return response;
  }

  /** Has the server's checksum of the view compared with the copy's. A `checksum` event follows. */
  verify(): void {
    this.call({ case: "checksum", value: {} }).catch(ignore);
  }

  /** Ends the connection as a fault in the network would. */
  drop(): void {
    this.#session.lose(v1.DisconnectReason.UNSPECIFIED, "the connection was dropped", true);
  }

  close(): void {
    this.#session.close();
    this.#calls.abandon(this.#whyClosed, true);
  }

  #sayHello({ role = "player", name, play, wholeMap }: Options): void {
    const login = { role: roles[role], token: this.token, name: this.#welcome?.name ?? name, play };
    const map = { knownMap: this.#welcome?.mapDigest, mapPieces: !wholeMap };
    this.#session.send(encode({ case: "hello", value: { protocolVersion, ...map, ...login } }));
  }

  #noteLoss(why: Disconnection): void {
    if (!why.willReconnect) this.#whyClosed = why.message;
    this.#predictor = new Predictor();
    this.#calls.abandon(why.message, !why.willReconnect);
    this.emit("disconnect", why);
  }

  #take({ body }: v1.ServerMessage): void {
    switch (body.case) {
      case "welcome":
        return this.#takeWelcome(body.value);
      case "update":
        return this.#takeUpdate(body.value);
      case "mapPiece":
        this.#map?.pieces.take(body.value);
        return this.emit("piece", body.value);
      case "response":
        return this.#takeResponse(body.value);
      case "outcome":
        return this.emit("outcome", body.value);
      case "statement":
        return this.emit("statement", body.value);
      case "mind":
        return this.emit("mind", body.value);
      case "notice":
        this.#calls.expectNotice(body.value.sequence + 1n);
        return this.emit("notice", body.value);
      case "intent":
        return this.emit("intent", body.value);
      case "disconnect":
        return this.#session.takeDisconnect(body.value);
    }
  }

  #takeWelcome(welcome: v1.Welcome): void {
    if (welcome.map) this.#map = new TileMap(welcome.map);
    this.#welcome = { ...welcome, map: undefined };
    if (this.isConnected) {
      this.#calls.noteHistory(welcome.history);
    } else {
      this.#map?.pieces.clear();
      this.#session.noteWelcome();
      for (const bytes of this.#calls.resume(welcome.history)) this.#session.send(bytes);
    }
    this.emit("welcome", this.#welcome);
  }

  #takeUpdate(update: v1.Update): void {
    const welcome = this.#welcome;
    if (!welcome || !this.isConnected) throw new ProtocolError("an update came before the welcome");
    this.#paused = update.paused;
    this.view.apply(update, welcome, this);
    if (!this.isConnected) return;
    this.#predictor.take(update, this.avatar !== undefined);
    this.#clock.noteUpdate(this.view.tick, update.paused, welcome.tickRate, nowS());
    // Updates set the pace of pings, since a browser slows the timers of a hidden page to one a minute.
    if (nowS() - this.#session.lastSentMs / 1000 > (welcome.limits?.idleS ?? 0) / 4)
      this.call({ case: "ping", value: {} }).catch(ignore);
    if (update.checksum !== undefined) this.emit("checksum", update.checksum === this.view.checksum());
    this.emit("update");
  }

  #takeResponse(response: v1.Response): void {
    // Going on as if a subscription had been restored would hide the gap in the notices.
    if (response.id === restoredId && response.refusal === v1.Refusal.OVER_LIMIT)
      return this.#session.lose(v1.DisconnectReason.TOO_SLOW, response.message, false);
    this.#calls.answer(response);
  }
}
