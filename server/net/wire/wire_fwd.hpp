#pragma once

/// Forward declarations of the protocol's types, so that headers need not include the generated code.
namespace hearsay::v1 {

enum DisconnectReason : int;
enum Refusal : int;
enum Result : int;
enum Role : int;

class Because;
class Explanation;
class Hello;
class Holder;
class MapOverview;
class MeshMap;
class MindPicture;
class NamedValue;
class Notice;
class ReloadReport;
class Request;
class Response;
class ServerMessage;
class Status;
class Update;
class Vec3;
class Welcome;
class Who;

}  // namespace hearsay::v1
