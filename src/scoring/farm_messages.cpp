#include "scoring/farm_messages.h"

#include <bit>

namespace jouseki::scoring {
namespace {

std::uint64_t bits_of(double number) { return std::bit_cast<std::uint64_t>(number); }
double get_double(Unpacker& fields) { return std::bit_cast<double>(fields.get<std::uint64_t>()); }

}  // namespace

Bytes FarmRequest::pack() const {
  Packer fields;
  fields.put_list(positions).put(bits_of(seconds)).put(briefing.has_value());
  if (briefing) {
    const auto& [command, folder, effort, ruleset] = briefing->engine;
    fields.put_text(command).put_text(folder.string()).put(effort).put(ruleset);
    fields.put(briefing->board.size());
  }
  return fields.take();
}

FarmRequest FarmRequest::unpack(ByteView bytes) {
  Unpacker fields(bytes);
  FarmRequest request{{}, fields.get_list<Key>(), get_double(fields)};
  if (fields.get<bool>()) {
    request.briefing = {{fields.get_text(), fields.get_text(), fields.get<scores::Effort>(),
                         fields.get<scores::Ruleset>()},
                        Board(fields.get<int>())};
  }
  return request;
}

Bytes FarmReply::pack() const {
  Packer fields;
  fields.put(bits_of(harvest.seconds)).put(harvest.entries.size());
  for (const auto& [key, score] : harvest.entries) {
    fields.put(key).put(score.value).put(score.is_verdict).put(score.effort);
  }
  fields.put(engine.has_value());
  if (engine) {
    fields.put(engine->program_checksum).put(engine->files_checksum).put_text(engine->about);
    fields.put(engine->messages.size());
    for (const std::string& message : engine->messages) fields.put_text(message);
  }
  return fields.take();
}

FarmReply FarmReply::unpack(ByteView bytes) {
  Unpacker fields(bytes);
  FarmReply reply{{{}, get_double(fields)}, {}};
  for (auto left = fields.get<std::size_t>(); left > 0; --left) {
    reply.harvest.entries.push_back(
        {fields.get<Key>(),
         {fields.get<std::int32_t>(), fields.get<bool>(), fields.get<scores::Effort>()}});
  }
  if (fields.get<bool>()) {
    reply.engine = {fields.get<std::uint64_t>(), fields.get<std::uint64_t>(), fields.get_text()};
    for (auto left = fields.get<std::size_t>(); left > 0; --left) {
      reply.engine->messages.push_back(fields.get_text());
    }
  }
  return reply;
}

}  // namespace jouseki::scoring
