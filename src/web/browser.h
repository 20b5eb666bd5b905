// Starting the user's web browser.
#pragma once

#include <string>

namespace jouseki::web {

// Has the desktop show the URL, and returns at once. Returns false if there is no xdg-open.
bool open_in_browser(std::string url);

}  // namespace jouseki::web
