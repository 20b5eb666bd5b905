#include "web/peer.h"

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <net/if.h>
#include <sys/socket.h>

#include "base/file.h"

namespace jouseki::web {

// sock_diag(7) describes the two messages.
std::optional<uid_t> user_of(const sockaddr_in& client, const sockaddr_in& server) {
  struct {
    nlmsghdr header;
    inet_diag_req_v2 socket;
  } request{{sizeof request, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST, 0, 0}, {}};
  request.socket.sdiag_family = AF_INET;
  request.socket.sdiag_protocol = IPPROTO_TCP;
  request.socket.id = {client.sin_port,          server.sin_port,
                       {client.sin_addr.s_addr}, {server.sin_addr.s_addr},
                       ::if_nametoindex("lo"),   {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}};
  struct {
    nlmsghdr header;
    inet_diag_msg socket;
  } reply{};

  const File kernel(::socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG), "netlink");
  if (::send(kernel.descriptor(), &request, sizeof request, 0) < 0) return {};
  ::recv(kernel.descriptor(), &reply, sizeof reply, MSG_DONTWAIT);
  if (reply.header.nlmsg_type != SOCK_DIAG_BY_FAMILY) return {};
  return reply.socket.idiag_uid;
}

}  // namespace jouseki::web
