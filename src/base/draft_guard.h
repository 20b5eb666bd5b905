// Removes drafts if a signal such as Ctrl-C or SIGTERM ends the program, when no destructor would.
#pragma once

namespace jouseki::inline base {

// From now on, for a program that makes a few drafts at a time, all on one thread. A signal that is
// ignored, as under nohup, or that has another handler, stays that way.
void guard_drafts();

// For another way to end at once.
void remove_guarded_drafts();

// For Draft. The text must last until it is released.
void note_draft(const char* path);
void release_draft(const char* path);

}  // namespace jouseki::inline base
