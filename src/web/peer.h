// Who is at the other end of a connection within this machine.
#pragma once

#include <netinet/in.h>
#include <sys/types.h>

#include <optional>

namespace jouseki::web {

// The user whose socket is at `client`, and is connected to `server` over loopback. Nothing if the
// kernel does not say.
std::optional<uid_t> user_of(const sockaddr_in& client, const sockaddr_in& server);

}  // namespace jouseki::web
