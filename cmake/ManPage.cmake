# Writes the man page. Its commands come from the program's own --help, so the two always agree.
#
#   cmake -DPROGRAM=... -DVERSION=... -DTEMPLATE=... -DOUTPUT=... -P ManPage.cmake

function(ask_for_help result)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(rewrite pattern replacement)
  string(REGEX REPLACE "${pattern}" "${replacement}" help "${help}")
  set(help "${help}" PARENT_SCOPE)
endfunction()

ask_for_help(overview)
string(REGEX MATCHALL "\n  [a-z]+" names "${overview}")
foreach(name IN LISTS names)
  string(STRIP "${name}" name)
  ask_for_help(help ${name})
  # \& keeps a line that starts with a dot or a quote from being taken for a request.
  rewrite("\\\\" "\\\\e")
  rewrite("\n  -h,--help[^\n]*" "")
  rewrite("\n(Positionals|Options):" "")
  rewrite(" REQUIRED" "")
  rewrite("\n    +" "  ")
  rewrite("^([^\n]*)\nUsage: ([^\n]*)" ".SS \"\\2\"\n\\1.")
  rewrite("\nExample:\n  ([^\n]*)" "\n.PP\nExample:\n.RS\n\\\\&\\1\n.RE")
  rewrite("\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&")
  rewrite(",--" ", --")
  rewrite("-" "\\\\-")
  rewrite("'" "\\\\(aq")
  rewrite("\n\n+" "\n")
  string(APPEND COMMANDS "${help}")
endforeach()
string(STRIP "${COMMANDS}" COMMANDS)
configure_file(${TEMPLATE} ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
