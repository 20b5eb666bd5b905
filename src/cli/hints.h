// What to type to mend an error. The layers below say only what is wrong, with its cause as a type.
#pragma once

#include <exception>
#include <filesystem>
#include <string>

#include "base/typed_error.h"
#include "import/error_log.h"
#include "protocol/referee.h"
#include "score_files/reading.h"

namespace jouseki::cli {

std::string with_hint(const std::exception& error);
// Whether the system refused to start a thread.
bool is_thread_failure(const std::exception& error);
std::string with_hint(const importing::Warning& warning);
std::string with_hint(const protocol::Objection& objection);

// Prints it on standard error, with its hint.
void warn(const importing::Warning& warning);

// Such as "jouseki resume 'my runs/a'".
std::string resume_command(const std::filesystem::path& folder,
                           const std::string& launcher = "jouseki");

}  // namespace jouseki::cli
