import type { Refusal, Response } from "./wire.js";

/** The server would not carry out a call, and has changed nothing. */
export class Refused extends Error {
  override name = "Refused";
  readonly refusal: Refusal;

  constructor(readonly response: Response) {
    super(response.message);
    this.refusal = response.refusal;
  }
}

/** The connection ended before the answer came, so a call may or may not have been carried out. */
export class ConnectionLost extends Error {
  override name = "ConnectionLost";
}

/**
 * The call was made under another `Welcome.history`, so it was not sent into this one, where its ids may mean other
 * entities. Look them up again before repeating it.
 */
export class HistoryChanged extends ConnectionLost {
  override name = "HistoryChanged";

  constructor() {
    super("the world's history changed after this call was made, so its ids and key do not hold; it was not sent on");
  }
}

/** What the server sent does not fit what it sent before. */
export class ProtocolError extends Error {
  override name = "ProtocolError";
}
