# CPack runs this on the files of the Debian package, to make them as Debian's policy wants them.

set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)

# The system's libraries need no search path.
file(GLOB_RECURSE modules ${usr}/*.so)
foreach(binary IN ITEMS ${usr}/bin/jouseki ${modules})
  file(RPATH_REMOVE FILE ${binary})
endforeach()

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${usr}/share/doc/jouseki/changelog
     "jouseki (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
     "  * Build of release ${CPACK_PACKAGE_VERSION}. Its changes are in CHANGELOG.md.\n\n"
     " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
execute_process(COMMAND gzip -9n ${usr}/share/doc/jouseki/changelog ${usr}/share/man/man1/jouseki.1
                COMMAND_ERROR_IS_FATAL ANY)
