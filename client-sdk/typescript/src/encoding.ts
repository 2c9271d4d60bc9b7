import { create, fromBinary, toBinary, type MessageInitShape } from "@bufbuild/protobuf";

import { ProtocolError } from "./errors.js";
import { ClientMessageSchema, ServerMessageSchema, type ServerMessage } from "./wire.js";

export function encode(body: MessageInitShape<typeof ClientMessageSchema>["body"]): Uint8Array {
  return toBinary(ClientMessageSchema, create(ClientMessageSchema, { body }));
}

export function decode(bytes: Uint8Array): ServerMessage {
  try {
    return fromBinary(ServerMessageSchema, bytes);
  } catch {
    throw new ProtocolError("what came is not Hearsay's protocol");
  }
}
