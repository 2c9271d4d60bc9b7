import { create, fromBinary, toBinary, type MessageInitShape } from "@bufbuild/protobuf";

import { ProtocolError } from "./errors.js";
import { ClientMessageSchema, ServerMessageSchema, type NamedValue, type ServerMessage } from "./wire.js";

export function encode(body: MessageInitShape<typeof ClientMessageSchema>["body"]): Uint8Array {
  return toBinary(ClientMessageSchema, create(ClientMessageSchema, { body }));
}

function statsIn({ body }: ServerMessage): NamedValue[] {
  if (body.case === "mind") return body.value.stats;
  if (body.case === "response" && body.value.result.case === "found") return body.value.result.value.stats;
  const what = body.case === "notice" ? body.value.what : undefined;
  return what?.case === "joined" || what?.case === "left" ? what.value.stats : [];
}

/** A JavaScript number has 64 bits, so each `value` can hold the exact one. */
function withExactValues(message: ServerMessage): ServerMessage {
  for (const stat of statsIn(message)) stat.value = stat.exactValue ?? stat.value;
  const { body } = message;
  if (body.case === "notice" && body.value.what.case === "emitted")
    for (const { value, exactNumber } of body.value.what.value.values)
      if (value.case === "number") value.value = exactNumber ?? value.value;
  return message;
}

export function decode(bytes: Uint8Array): ServerMessage {
  try {
    return withExactValues(fromBinary(ServerMessageSchema, bytes));
  } catch {
    throw new ProtocolError("what came is not Hearsay's protocol");
  }
}
