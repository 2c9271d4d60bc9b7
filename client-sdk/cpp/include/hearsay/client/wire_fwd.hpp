#pragma once

/// The protocol's types by name. <hearsay/client.hpp> defines them.
namespace hearsay::v1 {

enum DepartureReason : int;
enum DisconnectReason : int;

class Action;
class Entity;
class Gait;
class Intent;
class Kind;
class MapPiece;
class MeshMap;
class MindPicture;
class Notice;
class Outcome;
class Request;
class Response;
class Statement;
class TileMap;
class Update;
class Welcome;

}  // namespace hearsay::v1
