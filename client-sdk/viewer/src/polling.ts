import { ConnectionLost, Refused, v1, type Client } from "@hearsay/client";

/** For a call whose failure the page shows in another way: the connection is down, or the entity is gone. */
export function ignoreFailure(error: unknown): undefined {
  if (!(error instanceof ConnectionLost || error instanceof Refused)) throw error;
}

/** A player's token allows none of the calls that look into the world. */
export const maySpectate = (client: Client) => client.isConnected && client.welcome?.role !== v1.Role.PLAYER;

/** From the first welcome on, keeps asking while the page is in sight, never with two questions out at once. */
export function poll(client: Client, everyMs: number, ask: () => Promise<void>): void {
  const again = async () => {
    if (maySpectate(client) && !document.hidden) await ask().catch(ignoreFailure);
    setTimeout(() => void again(), everyMs);
  };
  client.once("welcome", () => void again());
}
