// An HTTP server for one user's own browser.
//
// It listens on 127.0.0.1 alone, so other machines cannot reach it. Other users of this machine and
// other sites' pages can, so every path starts with a random token. A site can also point its own
// name at 127.0.0.1, so the Host header must be the server's. libevent enforces the limits of size
// as it reads.
#pragma once

#include <netinet/in.h>

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/stop.h"

struct event_base;
struct evhttp;
struct evhttp_request;

namespace jouseki::web {

// In bytes. The head is a request's first line and its headers.
inline constexpr std::size_t kLongestHead = 32'000;
inline constexpr std::size_t kLongestBody = 4'000'000;

// The cause of an error: another program listens on the port.
struct PortInUse {};

struct Request {
  std::string route;  // the method and the path after the token, such as "GET view"
  std::map<std::string, std::string> query;
  std::string body;
};

struct Response {
  enum class Status { ok = 200, bad_request = 400, forbidden = 403, not_found = 404, failed = 500 };

  Status status;
  std::string_view type;  // such as "text/html"
  std::string body;       // in UTF-8
};

class Server {
 public:
  using Handler = std::function<Response(const Request&)>;

  // Listens on the port, or on any free one for 0. Throws InputError.
  explicit Server(int port);

  // It has the token, and ends in a slash.
  std::string url() const;
  // From now on it refuses other users of this machine, but for root. Call it before the token goes
  // into a command line, which they can read.
  void refuse_other_users() { refuses_other_users_ = true; }
  // Answers one request at a time, until the flag is raised. The handler must not throw.
  void serve(const Handler& handler, const StopFlag& stop);

 private:
  Response answer(evhttp_request* request, const Handler& handler) const;
  bool is_own_host(const char* host) const;
  bool is_from_other_user(evhttp_request* request) const;
  int port() const { return ntohs(address_.sin_port); }

  std::unique_ptr<event_base, void (*)(event_base*)> events_;
  std::unique_ptr<evhttp, void (*)(evhttp*)> http_;
  std::string root_;  // the path of the token, between slashes
  sockaddr_in address_{};
  bool refuses_other_users_ = false;
};

}  // namespace jouseki::web
