#pragma once

#include "cluster/jetstream_api.hpp"

namespace hearsay::cluster {

/// Makes the stream of events from `config` if it is missing, and gives it a size limit if it has none. A broker whose
/// storage is full takes no write at all, so a stream without one would in the end stop every lease.
/// Throws JetStreamRefusal if the stream is left without a limit.
void open_limited_stream(const Streams& streams, nlohmann::json config);

}  // namespace hearsay::cluster
