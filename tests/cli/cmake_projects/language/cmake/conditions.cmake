set(yes_value something)
set(no_value lib-NOTFOUND)
set(pointer yes_value)
set(items a b)
foreach(condition
    "yes_value" "no_value" "never_set" "2" "0.0" "on" "\"yes_value\"" "\${pointer}" "NOT (yes_value AND no_value)"
    "yes_value OR no_value AND no_value" "NOT no_value AND NOT never_set" "pointer STREQUAL \"yes_value\""
    "\${pointer} STREQUAL something" "\"\${pointer}\" STREQUAL something" "10 GREATER 9" "10 STRGREATER 9" "a LESS 1"
    "1.10 VERSION_GREATER 1.9" "1.2 VERSION_EQUAL 1.2.0" "3 LESS_EQUAL 3" "b IN_LIST items" "NOT c IN_LIST items"
    "DEFINED no_value" "DEFINED CACHE{entry}" "COMMAND show" "COMMAND absent" "TARGET absent" "POLICY CMP0054"
    "EXISTS \${CMAKE_CURRENT_LIST_DIR}" "IS_DIRECTORY \${CMAKE_SOURCE_DIR}/files/a.txt" "IS_ABSOLUTE a/b"
    "yes_value MATCHES \"^(so|no)me(.+)g$\" AND CMAKE_MATCH_2 STREQUAL thin" "yes_value MATCHES \"x|y\"" ""
    "NOT \${never_set}" "NOT \${never_set} STREQUAL a" "\${never_set} MATCHES a")
  cmake_language(EVAL CODE "if(${condition})\nset(verdict true)\nelse()\nset(verdict false)\nendif()")
  show(condition verdict)
endforeach()
