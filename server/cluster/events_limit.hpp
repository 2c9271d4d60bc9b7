#pragma once

#include "cluster/jetstream_api.hpp"

namespace hearsay::cluster {

/// Creates the event stream from `config` if it is missing, and gives it a size limit if it has none. A broker with
/// full storage refuses all writes, so an unbounded stream would eventually block every lease renewal.
/// Throws JetStreamRefusal if the stream is left without a limit.
void open_limited_stream(const Streams& streams, nlohmann::json config);

}  // namespace hearsay::cluster
