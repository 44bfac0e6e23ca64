# Writes play_files.inc: each of FILES as two arrays, such as play_js and play_js_gzip.
set(text "")
foreach(path ${FILES})
    get_filename_component(name ${path} NAME)
    string(MAKE_C_IDENTIFIER ${name} array)
    execute_process(COMMAND ${GZIP} -9 -n -c ${path} OUTPUT_FILE ${name}.gz
                    COMMAND_ERROR_IS_FATAL ANY)
    file(READ ${path} plain HEX)
    file(READ ${name}.gz packed HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" plain "${plain}")
    string(REGEX REPLACE "(..)" "\\\\x\\1" packed "${packed}")
    string(APPEND text "static const uint8_t ${array}[] = \"${plain}\";\n"
                       "static const uint8_t ${array}_gzip[] = \"${packed}\";\n")
endforeach()
file(WRITE play_files.inc "${text}")
