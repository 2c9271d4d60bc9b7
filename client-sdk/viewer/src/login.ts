import { Client, v1, type Options } from "@hearsay/client";

import { part } from "./dom.js";

const tokenKey = "hearsay.token";

/** A token in the address, as `#token=…`, is taken out of it, so that it is not bookmarked or passed on. */
function takeToken(): string {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given) sessionStorage.setItem(tokenKey, given);
  if (given !== null) history.replaceState(null, "", location.pathname + location.search);
  return sessionStorage.getItem(tokenKey) ?? "";
}

/** Only to know what to ask for: the server is the judge of the token. */
function roleIn(token: string): Options["role"] {
  try {
    const claims = atob(token.split(".")[1]!.replaceAll("-", "+").replaceAll("_", "/"));
    const { role } = JSON.parse(claims) as { role?: unknown };
    return role === "player" || role === "spectator" ? role : "host";
  } catch {
    return "host";
  }
}

/** The name that the page of another zone was playing under. It too is taken out of the address. */
export const arrivingPlayer = new URLSearchParams(location.hash.slice(1)).get("play");

/** A page may talk only to its own server, so it follows an avatar by going to the other zone's page. */
function goToZone(url: string, client: Client, name = ""): void {
  const page = new URL(".", url);
  page.protocol = page.protocol.replace("ws", "http");
  page.hash = new URLSearchParams({ play: client.welcome?.name ?? name, token: client.token }).toString();
  client.close();
  location.assign(page);
}

/** Another connection to the server that the page came from. */
export function connect(options: Options): Client {
  const url = new URL("ws", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const client = new Client({ url: url.href, token: takeToken(), ...options });
  client.on("disconnect", ({ redirect }) => redirect && goToZone(redirect.url, client, options.name));
  return client;
}

export function askForToken(complaint = ""): void {
  const dialog = part<HTMLDialogElement>("#login");
  part("#login .error").textContent = complaint;
  part("#login form").onsubmit = () => {
    const pasted = part<HTMLInputElement>("#login input").value;
    sessionStorage.setItem(tokenKey, pasted.replace(/^\s*Bearer\s|[\s"']/gi, ""));
    location.reload();
  };
  if (!dialog.open) dialog.showModal();
}

/** Logs in with all the rights that the token gives, and asks for a token when the server wants a better one. */
export function logIn(): Client {
  const client = connect({ role: roleIn(takeToken()) });
  client.on("disconnect", ({ reason, message }) => {
    if (reason === v1.DisconnectReason.BAD_LOGIN) askForToken(client.token && message);
  });
  addEventListener("hashchange", () => takeToken() !== client.token && location.reload());
  return client;
}
