#include "web/server.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <system_error>

#include "base/typed_error.h"
#include "web/peer.h"

namespace jouseki::web {
namespace {

constexpr const char* kAddress = "127.0.0.1";
constexpr int kIdleSeconds = 120;
constexpr timeval kTimeToNoticeStop = {0, 100'000};

std::string random_token() {
  std::array<std::uint8_t, 16> bytes{};
  if (::getentropy(bytes.data(), bytes.size()) != 0)
    throw Error("the system has no random numbers");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

// How long it takes does not show how much of the secret was right.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int differences = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) differences |= text[i] ^ secret[i];
  return differences == 0;
}

// Returns false if it is malformed.
bool read_query(const char* text, Request& request) {
  evkeyvalq pairs{};
  if (text == nullptr) return true;
  if (evhttp_parse_query_str(text, &pairs) != 0) return false;
  for (const evkeyval* pair = pairs.tqh_first; pair != nullptr; pair = pair->next.tqe_next) {
    request.query[pair->key] = pair->value;
  }
  evhttp_clear_headers(&pairs);
  return true;
}

void send(evhttp_request* request, const Response& response) {
  evkeyvalq* headers = evhttp_request_get_output_headers(request);
  const std::string type = fmt::format("{}; charset=utf-8", response.type);
  evhttp_add_header(headers, "Content-Type", type.c_str());
  evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
  evhttp_add_header(headers, "Cache-Control", "no-store");
  evhttp_add_header(headers, "Referrer-Policy", "no-referrer");
  evhttp_add_header(headers, "Content-Security-Policy", "frame-ancestors 'none'");
  evbuffer_add(evhttp_request_get_output_buffer(request), response.body.data(),
               response.body.size());
  evhttp_send_reply(request, static_cast<int>(response.status), nullptr, nullptr);
}

}  // namespace

Server::Server(int port)
    : events_(event_base_new(), event_base_free),
      http_(evhttp_new(events_.get()), evhttp_free),
      root_('/' + random_token() + '/') {
  std::signal(SIGPIPE, SIG_IGN);  // A browser may leave before it has its answer.
  event_set_log_callback([](int, const char*) {});
  evhttp_set_allowed_methods(http_.get(), EVHTTP_REQ_GET | EVHTTP_REQ_POST);
  evhttp_set_max_headers_size(http_.get(), kLongestHead);
  evhttp_set_max_body_size(http_.get(), kLongestBody);
  evhttp_set_timeout(http_.get(), kIdleSeconds);

  evhttp_bound_socket* socket = evhttp_bind_socket_with_handle(http_.get(), kAddress, port);
  if (socket == nullptr) {
    const int cause = errno;
    const std::string message =
        fmt::format("cannot listen on port {}: {}", port, std::generic_category().message(cause));
    if (cause == EADDRINUSE) throw TypedError(PortInUse(), message);
    throw InputError(message);
  }
  const int descriptor = evhttp_bound_socket_get_fd(socket);
  // Otherwise the end of a long answer would wait 40 ms for the browser to acknowledge the rest.
  const int at_once = 1;
  ::setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &at_once, sizeof at_once);
  socklen_t size = sizeof address_;
  ::getsockname(descriptor, reinterpret_cast<sockaddr*>(&address_), &size);
}

std::string Server::url() const { return fmt::format("http://{}:{}{}", kAddress, port(), root_); }

void Server::serve(const Handler& handler, const StopFlag& stop) {
  auto reply = [&](evhttp_request* request) { send(request, answer(request, handler)); };
  evhttp_set_gencb(
      http_.get(),
      [](evhttp_request* request, void* call) { (*static_cast<decltype(reply)*>(call))(request); },
      &reply);
  while (!stop.raised()) {
    event_base_loopexit(events_.get(), &kTimeToNoticeStop);
    event_base_dispatch(events_.get());
  }
}

Response Server::answer(evhttp_request* request, const Handler& handler) const {
  const evhttp_uri* uri = evhttp_request_get_evhttp_uri(request);
  const char* path = evhttp_uri_get_path(uri);
  const char* host = evhttp_find_header(evhttp_request_get_input_headers(request), "Host");
  if (!is_own_host(host) || path == nullptr || !starts_with_secret(path, root_)) {
    return {
        Response::Status::forbidden, "text/plain",
        "Use the address that jouseki printed. It is a new one each time that jouseki starts.\n"};
  }
  if (refuses_other_users_ && is_from_other_user(request)) {
    return {Response::Status::forbidden, "text/plain", "This board is another user's.\n"};
  }
  const char* method = evhttp_request_get_command(request) == EVHTTP_REQ_GET ? "GET" : "POST";
  Request read{fmt::format("{} {}", method, path + root_.size()), {}, {}};
  if (!read_query(evhttp_uri_get_query(uri), read)) {
    return {Response::Status::bad_request, "text/plain", "The query is malformed.\n"};
  }
  evbuffer* body = evhttp_request_get_input_buffer(request);
  read.body.resize(evbuffer_get_length(body));
  evbuffer_remove(body, read.body.data(), read.body.size());
  return handler(read);
}

bool Server::is_own_host(const char* host) const {
  const std::string suffix = port() == 80 ? "" : fmt::format(":{}", port());
  return host != nullptr && (host == kAddress + suffix || host == "localhost" + suffix);
}

bool Server::is_from_other_user(evhttp_request* request) const {
  const sockaddr* client = evhttp_connection_get_addr(evhttp_request_get_connection(request));
  const auto user = user_of(*reinterpret_cast<const sockaddr_in*>(client), address_);
  return user && user != ::geteuid() && user != 0U;
}

}  // namespace jouseki::web
