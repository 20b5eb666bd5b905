# Writes the completion for bash. Its commands, options and rules come from the program itself.
#
#   cmake -DPROGRAM=... -DOUTPUT=... -P Completion.cmake

# Gives what the pattern's group matches in the program's output, wherever it does.
function(ask result pattern)
  execute_process(COMMAND ${PROGRAM} ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "[][;]" "" text "${text}") # They would upset a list.
  string(REGEX MATCHALL "${pattern}" found "${text}")
  list(TRANSFORM found REPLACE "${pattern}" "\\1")
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

ask(COMMANDS "\n  ([a-z]+)" --help)
ask(RULES "\"name\":\"([^\"]+)\"" rules --json)
foreach(name IN LISTS COMMANDS)
  # Such as "-o,--output FILE" or "--seat first|second".
  ask(options "\n  (-[^ \n]+( [^ \n]+)?)" ${name} --help)
  list(TRANSFORM options REPLACE " " "=")
  list(JOIN options " " options)
  ask(arguments "\n  ([A-Z|]*RULE[A-Z|]*|[AB] REQUIRED|FROM)" ${name} --help)
  if(arguments)
    string(APPEND options " RULE")
  endif()
  string(APPEND CASES "    ${name}) syntax='${options}' ;;\n")
endforeach()
list(JOIN COMMANDS " " COMMANDS)
list(JOIN RULES " " RULES)
configure_file(${CMAKE_CURRENT_LIST_DIR}/jouseki.bash.in ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
