#pragma once

// The whole SDK, with the protocol's messages.
#include "hearsay/client/client.hpp"
#include "hearsay/v1/wire.pb.h"
