// The two pages that run scripts: the explorer, which asks a server, and the trainer, which has its
// answers inside it. Each is one file of HTML, with its style and its modules.
#pragma once

#include <string>
#include <string_view>

namespace jouseki::web {

std::string explorer_page();

// The title is text, and the course is JSON.
std::string trainer_page(std::string_view title, std::string_view course);

}  // namespace jouseki::web
