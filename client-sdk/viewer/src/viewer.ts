import { Refused, v1, type Client, type Disconnection, type Entity, type Lookup } from "@hearsay/client";

import { Camera, type Spot } from "./camera.js";
import { connect } from "./login.js";
import { Palette } from "./palette.js";
import { Player } from "./player.js";
import { maySpectate, poll } from "./polling.js";
import { Rumour } from "./rumour.js";
import { Selection } from "./selection.js";
import { Storeys } from "./storeys.js";
import { Timeline } from "./timeline.js";
import { watchWhatIsShown } from "./watched_area.js";
import { messageOf, whoIs, type Who } from "./format.js";

/** Pixels a metre at which labels can be read. */
const readingScale = 14;
const complaintMs = 4000;

/** All that the page shows, and what a user can do to it. The panels and the map only read this. */
export class Viewer {
  readonly camera = new Camera();
  readonly palette = new Palette();
  readonly storeys = new Storeys();
  readonly selection: Selection;
  readonly rumour: Rumour;
  readonly timeline: Timeline;
  player: Player | undefined;
  status: v1.Status | undefined;
  /** Why the connection is down, while it is. */
  outage: Disconnection | undefined;
  complaint: string | undefined;
  /** The last reload whose report has been put away. */
  dismissedReload: v1.ReloadReport["number"] = 0;

  readonly hiddenKinds = new Set<string>();
  readonly hiddenLayers = new Set<string>();
  /** Parts of the panels that have been opened or closed, against their default. */
  readonly flipped = new Set<string>();
  /** On the screen, while it is over the map. */
  pointer: Spot | undefined;
  followsPlayer = false;

  #history: bigint | undefined;
  #complaintTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly client: Client) {
    this.selection = new Selection(client);
    this.rumour = new Rumour(client);
    this.timeline = new Timeline(client);
    client.on("welcome", (welcome) => this.#takeWelcome(welcome));
    client.on("disconnect", (why) => (this.outage = why));
    poll(client, 500, () => this.#askStatus());
    watchWhatIsShown(client, this.camera, () => this.status && Number(this.status.entities));
  }

  get isHost(): boolean {
    return this.client.isConnected && this.client.welcome?.role === v1.Role.HOST;
  }

  /** Where to draw it now. */
  placeOf(entity: Entity, tick = this.client.renderTick()): Spot {
    return (entity.id === this.player?.id && this.player.drawnPlace) || entity.placeAt(tick);
  }

  /** Says what went wrong, for a moment. */
  complain(message: string): void {
    this.complaint = message.charAt(0).toUpperCase() + message.slice(1);
    clearTimeout(this.#complaintTimer);
    this.#complaintTimer = setTimeout(() => (this.complaint = undefined), complaintMs);
  }

  /** Selects an entity and brings it onto the screen. One that is out of view is asked for, by id or by name. */
  goTo(wanted: bigint | string, by?: Lookup): void {
    const entity = typeof wanted === "bigint" ? this.client.view.find(wanted) : undefined;
    if (entity) return this.#reveal(whoIs(entity), entity.place);
    if (!maySpectate(this.client)) return this.complain("That is not in view.");
    this.client.find(wanted, by).then(
      ({ who, place }) => who && place && this.#reveal(who, place),
      (error: unknown) => {
        const isAmbiguous = error instanceof Refused && error.refusal === v1.Refusal.AMBIGUOUS;
        const other = /^\d+$/.test(String(wanted)) ? "id" : "spawn";
        const choices = `'${wanted}' could mean two entities. Type ${other}:${wanted} or player:${wanted}.`;
        this.complain(isAmbiguous ? choices : messageOf(error));
      },
    );
  }

  /** Goes to the next of a kind in view, by id. With no kind, to the next agent of the selected one's, or of any. */
  goToNext(kind = this.selection.who?.kind): void {
    const fitting = [...this.client.view].filter((entity) => (kind ? entity.kind.name === kind : entity.kind.agent));
    const ids = fitting.map((entity) => entity.id).sort((a, b) => Number(a - b));
    const next = ids.find((id) => id > (this.selection.who?.id ?? 0n)) ?? ids[0];
    if (next) this.goTo(next);
    else this.complain(`No ${kind ?? "agent"} is in view.`);
  }

  toggleFollowing(): void {
    if (this.selection.who) this.selection.isFollowed = !this.selection.isFollowed;
    else this.followsPlayer = !this.followsPlayer;
  }

  stopFollowing(): void {
    this.selection.isFollowed = this.followsPlayer = false;
  }

  showStorey(way: 1 | -1): void {
    this.stopFollowing();
    this.storeys.climb(way);
  }

  togglePause(): void {
    if (this.isHost) this.#try(this.client.pause(!this.client.isPaused));
  }

  step(ticks: number): void {
    if (this.isHost) this.#try(this.client.step(ticks));
  }

  seek(tick: number): void {
    if (this.isHost && this.timeline.replay) this.#try(this.timeline.seek(tick).then(() => this.#askStatus()));
  }

  seekBy(ticks: number): void {
    this.seek(this.timeline.tick + ticks);
  }

  reload(): void {
    if (this.isHost) this.#try(this.client.reload().then(() => this.#askStatus()));
  }

  join(name: string): void {
    const client = connect({ role: "player", name });
    client.on("disconnect", ({ willReconnect, message }) => {
      if (willReconnect) return;
      this.leave();
      this.complain(message);
    });
    this.#play(client);
  }

  leave(): void {
    this.player?.leave();
    this.player = undefined;
  }

  /** Once a frame. */
  animate(elapsedS: number): void {
    const { camera, player, selection } = this;
    player?.animate(elapsedS);
    const followed = selection.entity ? this.placeOf(selection.entity) : selection.reportedPlace;
    const goal = selection.isFollowed ? followed : this.followsPlayer && player?.drawnPlace;
    if (goal) this.storeys.uncover(goal);
    if (!goal || Math.hypot(goal.x - camera.x, goal.y - camera.y) * camera.scale < 0.2) return;
    const share = 1 - Math.exp(-elapsedS / 0.15);
    camera.centreOn({ x: camera.x + (goal.x - camera.x) * share, y: camera.y + (goal.y - camera.y) * share });
  }

  #play(client: Client): void {
    this.player = new Player(client, (message) => this.complain(message));
    this.selection.isFollowed = false;
    this.followsPlayer = true;
    this.camera.scale = Math.max(this.camera.scale, 1.5 * readingScale);
  }

  #reveal(who: Who, place: Spot): void {
    this.selection.set(who);
    this.followsPlayer = false;
    this.hiddenKinds.delete(who.kind);
    this.camera.scale = Math.max(this.camera.scale, readingScale);
    this.camera.centreOn(place);
    this.storeys.uncover(place);
  }

  #try(call: Promise<unknown>): void {
    call.catch((error: unknown) => this.complain(messageOf(error)));
  }

  async #askStatus(): Promise<void> {
    const status = await this.client.status();
    // A reload that went well before the page was opened is no news.
    if (!this.status && status.lastReload?.ok) this.dismissedReload = status.lastReload.number;
    this.status = status;
    this.timeline.replay = status.replay;
  }

  #takeWelcome(welcome: v1.Welcome): void {
    this.outage = undefined;
    this.palette.learn(welcome.kinds);
    document.title = `${welcome.world} · Hearsay`;
    this.storeys.setMap(this.client.map);
    if (this.client.map && this.camera.setMap(this.client.map)) this.camera.fit();
    if (welcome.role === v1.Role.PLAYER && !this.player) this.#play(this.client);
    if (welcome.history === this.#history) return;
    this.#history = welcome.history;
    // Going back in a replay begins another history, in which the same ids mean the same entities.
    if (!this.timeline.replay) this.selection.set(undefined);
    this.dismissedReload = 0;
  }
}

export function toggle<Key>(set: Set<Key>, key: Key): void {
  if (!set.delete(key)) set.add(key);
}
