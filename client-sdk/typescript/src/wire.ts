export * from "./generated/hearsay/v1/calls_pb.js";
export * from "./generated/hearsay/v1/geometry_pb.js";
export * from "./generated/hearsay/v1/mind_pb.js";
export * from "./generated/hearsay/v1/status_pb.js";
export * from "./generated/hearsay/v1/update_pb.js";
export * from "./generated/hearsay/v1/welcome_pb.js";
export * from "./generated/hearsay/v1/wire_pb.js";
